package dev.sitewalk.result;

import dev.sitewalk.io.FileInTheWayException;
import dev.sitewalk.text.Message;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;

/**
 * A crawl, or the publishing of its sitemap, failed. The message names the cause and the way out.
 */
public final class CrawlException extends RuntimeException {
  private static final long serialVersionUID = 2L;

  /** What failed. Later versions may add kinds. */
  public enum Kind {
    /** The start page, robots.txt or a sitemap could not be fetched, or the site went down. */
    SITE,
    /** A firewall, a holding page or a login form stands in front of the site. */
    WALL,
    /** No page can be listed. */
    NOTHING_LISTED,
    /** The new sitemap would lose too much of the old one. */
    SHRINK_GUARD,
    /** A file could not be read or written. */
    FILE,
    /** A source of seeds is unusable. */
    SEEDS,
    /** Another run holds the site's state. */
    STATE_LOCKED,
    /** The state is damaged, or from a newer version. */
    STATE_UNREADABLE,
    /** The state's disk is full, or failed. */
    STATE_UNWRITABLE,
    /** No crawl of the site is remembered, or it is not clear which site is meant. */
    UNKNOWN_SITE,
    /** The browser could not be started. */
    BROWSER,
    /** A search engine refused, or could not be reached. */
    SEARCH_ENGINE,
    /** The sitemap could not be uploaded, or a webhook could not be reached. */
    DELIVERY,
    /** Anything else. */
    OTHER;

    /** Returns whether the crawl was not published because its result could not be trusted. */
    public boolean isRefusal() {
      return this == WALL || this == NOTHING_LISTED || this == SHRINK_GUARD;
    }
  }

  private final Kind kind;
  private final Message message;

  public CrawlException(String message) {
    this(Kind.OTHER, message);
  }

  public CrawlException(String message, Throwable cause) {
    this(message);
    initCause(cause);
  }

  /** The words are joined as by {@link Message#of}. */
  public CrawlException(Kind kind, Object... words) {
    super(Message.of(words).toString());
    this.kind = kind;
    this.message = Message.of(words);
  }

  /** Says what could not be done with a file, and why, in plain words. */
  public static CrawlException ofFile(String action, Object file, IOException cause) {
    return new CrawlException(Kind.FILE, "Cannot ", action, " ", file, ": ", why(cause), ".")
        .causedBy(cause);
  }

  /** Sets the cause, and returns this exception. */
  public CrawlException causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }

  /** Returns what failed. */
  public Kind kind() {
    return kind;
  }

  /** Returns the cause and the way out, for showing with your own names for settings. */
  public Message message() {
    return message;
  }

  private static String why(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "there is no such file or folder";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileAlreadyExistsException taken) {
      return taken.getFile() + " is a file, not a folder";
    }
    if (cause instanceof FileInTheWayException fault) {
      return fault.getFile() + " " + fault.getReason();
    }
    if (cause instanceof FileSystemException fault && fault.getReason() != null) {
      return fault.getReason();
    }
    String why =
        cause instanceof EOFException ? "it is cut short" : String.valueOf(cause.getMessage());
    return cause instanceof FileNotFoundException
        ? why.replaceFirst(".*\\((.*)\\)$", "$1").toLowerCase(Locale.ROOT)
        : why;
  }
}
