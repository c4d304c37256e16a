package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import org.jspecify.annotations.Nullable;

/** A GET request, conditional if it has a validator. */
public record FetchRequest(
    PageUrl url,
    Want want,
    @Nullable String etag,
    @Nullable String lastModified,
    @Nullable String cookies,
    @Nullable AddressGuard guard) {
  public FetchRequest(
      PageUrl url, Want want, @Nullable String etag, @Nullable String lastModified) {
    this(url, want, etag, lastModified, null, null);
  }

  FetchRequest withCookies(String cookies) {
    return new FetchRequest(
        url, want, etag, lastModified, cookies.isEmpty() ? null : cookies, guard);
  }

  FetchRequest guardedBy(AddressGuard guard) {
    return new FetchRequest(url, want, etag, lastModified, cookies, guard);
  }

  /** Which bodies are downloaded, and up to what size once decoded. */
  public enum Want {
    /** HTML alone; a larger page fails. */
    PAGE(15 << 20),
    /** Anything, cut off one byte past the 500 KiB that RFC 9309 asks crawlers to read. */
    SMALL_TEXT(500 << 10),
    /** Anything that a rendered page needs; a larger file fails. */
    PAGE_PART(20 << 20),
    /** Anything; a larger file fails. */
    FILE(200 << 20);

    final int maxBytes;

    Want(int maxBytes) {
      this.maxBytes = maxBytes;
    }
  }

  public static FetchRequest of(PageUrl url, Want want) {
    return new FetchRequest(url, want, null, null);
  }

  public boolean isConditional() {
    return etag != null || lastModified != null;
  }
}
