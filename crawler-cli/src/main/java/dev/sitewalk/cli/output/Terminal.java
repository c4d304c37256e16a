package dev.sitewalk.cli.output;

import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.io.PrintStream;

/**
 * The standard streams. Much of what is printed comes from sites, so control characters never get
 * through.
 */
public record Terminal(PrintStream out, PrintStream err, boolean interactive) {

  /** Prints a line of a message or summary, on standard error. */
  public void say(String line) {
    err.println(Words.harmless(line));
  }

  public void say(Message message) {
    say(OptionNames.format(message));
  }

  /** Prints a line of a command's answer, on standard output. */
  public void print(String line) {
    out.println(Words.harmless(line));
  }

  /** Prints one JSON value on standard output. */
  public void json(Object value) {
    Json.print(value, out);
  }
}
