package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.url.PageUrl;
import org.jspecify.annotations.Nullable;

/** A URL with its id and, if it was ever asked for, its record. */
public record Row(int id, PageUrl url, @Nullable PageRecord record) {
  private static final int LINKS_OF_A_SMALL_RECORD = 2000;

  /** For a URL that has a record. */
  public Answer answer() {
    return requireNonNull(record).answer();
  }

  public @Nullable Content content() {
    return record == null ? null : record.answer().content();
  }

  /** Returns what the page forbade when it was last checked. */
  public Directives directives() {
    Content content = content();
    return content == null
        ? Directives.NONE
        : content.directives().at(requireNonNull(record).checked());
  }

  /** Returns what the URL's last 200 said, however long ago. */
  public @Nullable Content lastContent() {
    return record == null ? null : record.answer().lastContent();
  }

  /** Returns the status of the last request, whether or not that failed; 0 if there is none. */
  public int status() {
    Fault fault = fault();
    return fault != null ? fault.status() : record == null ? 0 : record.answer().status();
  }

  /** For a URL that has a record. */
  public boolean isFailure() {
    return fault() != null || answer().isError();
  }

  public History history() {
    return record == null ? History.NONE : record.history();
  }

  public @Nullable Fault fault() {
    return record == null ? null : record.fault();
  }

  /** Returns false if its record has very many links. */
  public boolean isSmall() {
    return record == null || record.answer().links().size() <= LINKS_OF_A_SMALL_RECORD;
  }

  /** Returns this row to be held for a while, without its record unless it {@link #isSmall}. */
  public Row ifSmall() {
    return isSmall() ? this : new Row(id, url, null);
  }

  /** Returns {@link PageDigest#NONE} unless it is a page that has been read. */
  public PageDigest digest() {
    Content content = content();
    return content == null ? PageDigest.NONE : content.facts().digest();
  }

  /** Returns whether its page was served with the very bytes of another. */
  public boolean hasBytesOf(PageFacts other) {
    Content content = content();
    return content != null && content.facts().fingerprint().bytes() == other.fingerprint().bytes();
  }
}
