package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A request, conditional if it has a validator.
 *
 * @param stopwatch hears how many milliseconds the server took to begin its answer
 */
public record FetchRequest(
    PageUrl url,
    Want want,
    @Nullable String etag,
    @Nullable String lastModified,
    @Nullable String cookies,
    @Nullable AddressGuard guard,
    IntConsumer stopwatch) {
  public FetchRequest(
      PageUrl url, Want want, @Nullable String etag, @Nullable String lastModified) {
    this(url, want, etag, lastModified, null, null, millis -> {});
  }

  FetchRequest withCookies(String cookies) {
    return new FetchRequest(
        url, want, etag, lastModified, cookies.isEmpty() ? null : cookies, guard, stopwatch);
  }

  FetchRequest guardedBy(AddressGuard guard) {
    return new FetchRequest(url, want, etag, lastModified, cookies, guard, stopwatch);
  }

  public FetchRequest timedBy(IntConsumer stopwatch) {
    return new FetchRequest(url, want, etag, lastModified, cookies, guard, stopwatch);
  }

  /** Which bodies are downloaded, and up to what size once decoded. */
  public enum Want {
    /** HTML alone; a larger page fails. */
    PAGE(15 << 20),
    /** The same, or the start of the page that comes with a 404. */
    PAGE_OR_ERROR(15 << 20),
    /** Anything, cut off one byte past the 500 KiB that RFC 9309 asks crawlers to read. */
    SMALL_TEXT(500 << 10),
    /** Anything that a rendered page needs; a larger file fails. */
    PAGE_PART(20 << 20),
    /** Anything; a larger file fails. */
    FILE(200 << 20),
    /** No body, asked for with HEAD. */
    HEAD(0),
    /** No body, though asked for with GET. */
    STATUS(0);

    final int maxBytes;

    Want(int maxBytes) {
      this.maxBytes = maxBytes;
    }

    boolean isPage() {
      return this == PAGE || this == PAGE_OR_ERROR;
    }
  }

  public static FetchRequest of(PageUrl url, Want want) {
    return new FetchRequest(url, want, null, null);
  }

  public boolean isConditional() {
    return etag != null || lastModified != null;
  }
}
