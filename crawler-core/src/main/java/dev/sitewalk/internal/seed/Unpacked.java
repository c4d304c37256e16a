package dev.sitewalk.internal.seed;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** Opens input that may be gzipped, whatever its name says. */
public final class Unpacked {
  private Unpacked() {}

  public static InputStream of(InputStream raw) throws IOException {
    InputStream in = new BufferedInputStream(raw, 1 << 16);
    in.mark(2);
    boolean gzip = in.read() == 0x1f && in.read() == 0x8b;
    in.reset();
    return gzip ? new GZIPInputStream(in, 1 << 16) : in;
  }

  /** Like {@link #of}, but reading past this many unpacked MiB fails. */
  public static InputStream upTo(int mebibytes, InputStream raw) throws IOException {
    return bounded(mebibytes, of(raw));
  }

  static InputStream bounded(int mebibytes, InputStream unpacked) throws IOException {
    return BoundedInputStream.builder()
        .setInputStream(unpacked)
        .setMaxCount(((long) mebibytes << 20) + 1)
        .setOnMaxCount(
            (max, count) -> {
              throw new IOException("it is over " + mebibytes + " MiB once unpacked");
            })
        .get();
  }
}
