package dev.sitewalk.internal.fetch;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.result.CrawlException;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import okhttp3.Headers;
import okio.BufferedSink;
import okio.BufferedSource;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/**
 * A decoded response body: in memory if small, else in a file, so that large ones cannot fill the
 * heap.
 */
public final class Body implements AutoCloseable {
  private static final int MAX_IN_MEMORY = 1 << 20;

  private static final String END_TAG = "</html>";
  private static final int NEAR_THE_END = 2048;

  private final byte[] bytes;
  private final @Nullable Path file;

  private Body(byte[] bytes, @Nullable Path file) {
    this.bytes = bytes;
    this.file = file;
  }

  /** Reads as much of a 200's body as is wanted. */
  static FetchResult asResult(
      BufferedSource source,
      FetchRequest.Want want,
      Headers headers,
      String mediaType,
      @Nullable Path spool)
      throws IOException {
    Body body =
        want == FetchRequest.Want.SMALL_TEXT
            ? of(source.inputStream().readNBytes(want.maxBytes + 1))
            : read(source, want.maxBytes, spool);
    return body == null ? Failures.tooLarge(want) : new FetchResult.Ok(headers, mediaType, body);
  }

  /**
   * Reads a body, or returns null as soon as it proves longer than the limit. A large one goes into
   * {@code spool}, or without that into the temp folder.
   */
  public static @Nullable Body read(BufferedSource source, long maxBytes, @Nullable Path spool)
      throws IOException {
    if (!source.request(MAX_IN_MEMORY + 1L)) {
      return of(source.readByteArray());
    }
    Body body = new Body(new byte[0], newFile(spool));
    boolean whole = false;
    try (BufferedSink out = Okio.buffer(Okio.sink(requireNonNull(body.file)))) {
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

  private static Path newFile(@Nullable Path spool) {
    Path folder = spool != null ? spool : Path.of(System.getProperty("java.io.tmpdir"));
    try {
      return Files.createTempFile(Files.createDirectories(folder), "sitewalk-", ".body");
    } catch (IOException e) {
      throw CrawlException.ofFile("use a temporary file in", folder, e);
    }
  }

  public static Body of(byte[] bytes) {
    return new Body(bytes, null);
  }

  /** Returns the file that holds a large body, or null for a small one. */
  public @Nullable Path file() {
    return file;
  }

  /** A channel's stream would leave each thread a direct buffer as large as its largest read. */
  public InputStream open() throws IOException {
    return file == null ? new ByteArrayInputStream(bytes) : new FileInputStream(file.toFile());
  }

  public byte[] bytes() {
    if (file == null) {
      return bytes;
    }
    try (InputStream in = open()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns 64 bits that tell this body from another. Two CRCs, since processors compute them
   * nearly for free.
   */
  public long checksum() throws IOException {
    CRC32 high = new CRC32();
    CRC32C low = new CRC32C();
    if (file == null) {
      high.update(bytes);
      low.update(bytes);
    } else {
      try (InputStream in = new CheckedInputStream(new CheckedInputStream(open(), high), low)) {
        in.transferTo(OutputStream.nullOutputStream());
      }
    }
    return high.getValue() << 32 | low.getValue();
  }

  /**
   * Returns whether the end tag of an HTML document stands near the end, where only comments and
   * injected scripts may follow.
   */
  public boolean endsWithHtmlTag() throws IOException {
    byte[] end = bytes;
    if (file != null) {
      try (InputStream in = open()) {
        in.skipNBytes(Files.size(file) - NEAR_THE_END);
        end = in.readAllBytes();
      }
    }
    for (int at = end.length - END_TAG.length();
        at >= Math.max(0, end.length - NEAR_THE_END);
        at--) {
      if (end[at] == '<'
          && (end[at + 2] | 0x20) == 'h'
          && END_TAG.equalsIgnoreCase(
              new String(end, at, END_TAG.length(), StandardCharsets.ISO_8859_1))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() {
    if (file != null) {
      file.toFile().delete();
    }
  }
}
