package dev.sitewalk.internal.validate;

import dev.sitewalk.result.SitemapFault;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.util.function.Consumer;

/** Where the faults of one file go. */
record Faults(String file, Consumer<SitemapFault> sink) {
  void add(int line, Object... message) {
    sink.accept(new SitemapFault(file, line, Message.of(message), false));
  }

  void warn(int line, Object... message) {
    sink.accept(new SitemapFault(file, line, Message.of(message), true));
  }

  static String quote(String value) {
    return "'" + Words.cut(value, 120) + "'";
  }
}
