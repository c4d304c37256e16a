package dev.sitewalk.sitemap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.io.Staging;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run of staged files, each filled to the limit of entries or of bytes before the next begins.
 */
final class Parts {
  private final Staging staging;
  private final boolean gzip;
  private final int maxEntries;
  private final byte[] start;
  private final byte[] end;
  private final List<Path> files = new ArrayList<>();
  private @Nullable OutputStream open;
  private int entries;
  private long bytes;

  Parts(Staging staging, boolean gzip, int maxEntries, String start, String end) {
    this.staging = staging;
    this.gzip = gzip;
    this.maxEntries = maxEntries;
    this.start = start.getBytes(UTF_8);
    this.end = end.getBytes(UTF_8);
  }

  void add(String entry) throws IOException {
    byte[] encoded = entry.getBytes(UTF_8);
    if (start.length + encoded.length + end.length > SitemapOptions.MAX_BYTES) {
      throw new IOException(
          "One entry is larger than a sitemap file may be: " + entry.substring(0, 120));
    }
    if (entries == maxEntries || bytes + encoded.length > SitemapOptions.MAX_BYTES) {
      closePart();
    }
    (open == null ? openPart() : open).write(encoded);
    entries++;
    bytes += encoded.length;
  }

  /** Returns the finished files: at least one, even with no entries. */
  List<Path> finish() throws IOException {
    if (files.isEmpty()) {
      openPart();
    }
    closePart();
    return files;
  }

  private OutputStream openPart() throws IOException {
    if (files.size() == SitemapOptions.MAX_ENTRIES) {
      throw new IOException("The sitemap needs over 50,000 files; allow more URLs in each.");
    }
    Staging.Draft draft = staging.create(gzip);
    files.add(draft.path());
    open = draft.out();
    open.write(start);
    entries = 0;
    bytes = (long) start.length + end.length;
    return open;
  }

  private void closePart() throws IOException {
    if (open != null) {
      open.write(end);
      open.close();
      open = null;
    }
  }
}
