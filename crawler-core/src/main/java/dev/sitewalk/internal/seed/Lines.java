package dev.sitewalk.internal.seed;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.function.ObjIntConsumer;

/** Reads text a line at a time, in bounded memory even if it has no line breaks. */
public final class Lines {
  private static final int MAX_LINE = 1 << 20;

  private Lines() {}

  /** Hands over each line with its number, from 1. */
  public static void forEach(Reader text, ObjIntConsumer<String> action) throws IOException {
    BufferedReader lines = new BufferedReader(bounded(text), 1 << 16);
    int number = 0;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      action.accept(line, ++number);
    }
  }

  /** Returns a reader that fails once a line passes the limit. */
  static Reader bounded(Reader text) {
    return new FilterReader(text) {
      private int length;

      @Override
      public int read(char[] buffer, int offset, int count) throws IOException {
        int read = super.read(buffer, offset, count);
        for (int i = offset; i < offset + read; i++) {
          length = buffer[i] == '\n' || buffer[i] == '\r' ? 0 : length + 1;
        }
        if (length > MAX_LINE) {
          throw new IOException("it has a line of over a million characters");
        }
        return read;
      }
    };
  }
}
