package dev.sitewalk.cli.output;

import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.text.Message;
import java.io.PrintStream;
import java.util.regex.Pattern;

/**
 * The standard streams. Much of what is printed comes from sites, so control characters never get
 * through.
 */
public record Terminal(PrintStream out, PrintStream err, boolean interactive) {
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069]");

  /** Prints a line of a message or summary, on standard error. */
  public void say(String line) {
    err.println(harmless(line));
  }

  public void say(Message message) {
    say(OptionNames.format(message));
  }

  /** Prints a line of a command's answer, on standard output. */
  public void print(String line) {
    out.println(harmless(line));
  }

  /** Prints one JSON value on standard output. */
  public void json(Object value) {
    Json.print(value, out);
  }

  static String harmless(String text) {
    return CONTROLS.matcher(text).replaceAll("\uFFFD");
  }
}
