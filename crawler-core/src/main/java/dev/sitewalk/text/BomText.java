package dev.sitewalk.text;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import okhttp3.ResponseBody;
import okio.Okio;

/** Bytes to text, for files that people save: UTF-8 unless a byte order mark says otherwise. */
public final class BomText {
  private BomText() {}

  public static String of(byte[] bytes) {
    try {
      return ResponseBody.create(bytes, null).string();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static BufferedReader reader(InputStream in) {
    return new BufferedReader(
        ResponseBody.create(Okio.buffer(Okio.source(in)), null, -1).charStream());
  }
}
