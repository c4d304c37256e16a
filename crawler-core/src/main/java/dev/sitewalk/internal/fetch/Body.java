package dev.sitewalk.internal.fetch;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/**
 * A decoded response body: in memory if small, else in a file, so that large ones cannot fill the
 * heap.
 */
public final class Body implements AutoCloseable {
  private static final int MAX_IN_MEMORY = 1 << 20;

  private final byte[] bytes;
  private final @Nullable Path file;

  private Body(byte[] bytes, @Nullable Path file) {
    this.bytes = bytes;
    this.file = file;
  }

  /** Reads as much of a 200's body as is wanted. */
  static FetchResult asResult(
      okio.BufferedSource source, FetchRequest.Want want, Headers headers, String mediaType)
      throws IOException {
    Body body =
        want == FetchRequest.Want.SMALL_TEXT
            ? of(source.inputStream().readNBytes(want.maxBytes + 1))
            : read(source, want.maxBytes);
    return body == null ? Failures.tooLarge(want) : new FetchResult.Ok(headers, mediaType, body);
  }

  /** Reads a body, or returns null as soon as it proves longer than the limit. */
  public static @Nullable Body read(okio.BufferedSource source, long maxBytes) throws IOException {
    if (!source.request(MAX_IN_MEMORY + 1L)) {
      return of(source.readByteArray());
    }
    Body body = new Body(new byte[0], Files.createTempFile("sitewalk-", ".body"));
    boolean whole = false;
    try (okio.BufferedSink out = okio.Okio.buffer(okio.Okio.sink(requireNonNull(body.file)))) {
      long size = 0;
      long read;
      while (size <= maxBytes && (read = source.read(out.getBuffer(), 1 << 16)) >= 0) {
        size += read;
        out.emitCompleteSegments();
      }
      out.flush();
      whole = size <= maxBytes;
    } finally {
      if (!whole) {
        body.close();
      }
    }
    return whole ? body : null;
  }

  public static Body of(byte[] bytes) {
    return new Body(bytes, null);
  }

  /** Returns the file that holds a large body, or null for a small one. */
  public @Nullable Path file() {
    return file;
  }

  public InputStream open() throws IOException {
    return file == null ? new ByteArrayInputStream(bytes) : Files.newInputStream(file);
  }

  public byte[] bytes() {
    try {
      return file == null ? bytes : Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns 64 bits that tell this body from another. Two CRCs, since processors compute them
   * nearly for free.
   */
  public long checksum() {
    CRC32 high = new CRC32();
    CRC32C low = new CRC32C();
    // A page's body is 15 MiB at most, and only a few are being parsed at once.
    byte[] all = bytes();
    high.update(all);
    low.update(all);
    return high.getValue() << 32 | low.getValue();
  }

  /**
   * Returns whether the end tag of an HTML document stands near the end, where only comments and
   * injected scripts may follow.
   */
  public boolean endsWithHtmlTag() {
    byte[] all = bytes();
    int length = Math.min(all.length, 2048);
    String end =
        new String(all, all.length - length, length, java.nio.charset.StandardCharsets.ISO_8859_1);
    return end.contains("</html>") || end.contains("</HTML>");
  }

  @Override
  public void close() {
    if (file != null) {
      file.toFile().delete();
    }
  }
}
