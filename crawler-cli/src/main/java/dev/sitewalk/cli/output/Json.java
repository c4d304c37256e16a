package dev.sitewalk.cli.output;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;

/** JSON for standard output. It is pure ASCII, so that it is safe on a terminal too. */
final class Json {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private Json() {}

  static void print(Object value, PrintStream out) {
    synchronized (out) {
      try {
        MAPPER.writeValue(out, value);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      out.println();
    }
  }
}
