package dev.sitewalk.internal.validate;

import dev.sitewalk.internal.text.Words;
import java.util.function.Consumer;

/** Where the faults of one file go. */
record Faults(String file, Consumer<Fault> sink) {
  void add(int line, String message) {
    sink.accept(new Fault(file, line, message, false));
  }

  void warn(int line, String message) {
    sink.accept(new Fault(file, line, message, true));
  }

  static String quote(String value) {
    return "'" + Words.cut(value, 120) + "'";
  }
}
