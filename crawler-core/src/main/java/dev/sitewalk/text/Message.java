package dev.sitewalk.text;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Words for a person, in which each {@link Setting} is kept apart from the text. A command line, a
 * web page and a Java program all have their own names for a setting, and {@link #format} puts
 * those in.
 *
 * @param parts each a {@link String} or a {@link Setting}
 */
public record Message(List<Serializable> parts) implements Serializable {
  /** Copies the list. */
  public Message {
    parts = List.copyOf(parts);
  }

  /** Joins settings, other messages, and anything else as its text. */
  public static Message of(Object... pieces) {
    List<Serializable> parts = new ArrayList<>();
    for (Object piece : pieces) {
      if (piece instanceof Message message) {
        parts.addAll(message.parts);
      } else {
        parts.add(piece instanceof Setting setting ? setting : piece.toString());
      }
    }
    return new Message(parts);
  }

  /**
   * Returns a setting with a value, which is quoted for a shell since it may be a site's text and
   * will be pasted into one.
   */
  public static Message setting(Setting setting, String value) {
    return of(
        setting,
        " ",
        value.matches("\\w[\\w.-]*") ? value : "'" + value.replace("'", "'\\''") + "'");
  }

  /** Joins messages with a separator between them. */
  public static Message join(String separator, List<Message> messages) {
    return of(
        messages.stream().flatMap(message -> Stream.of(separator, message)).skip(1).toArray());
  }

  /** Returns this message with a piece of its text replaced. Its settings stay as they are. */
  public Message replace(String target, String replacement) {
    return new Message(
        parts.stream()
            .map(part -> part instanceof String text ? text.replace(target, replacement) : part)
            .toList());
  }

  /** Returns the text, with settings called by these names. */
  public String format(Function<Setting, String> names) {
    StringBuilder text = new StringBuilder();
    for (Serializable part : parts) {
      text.append(part instanceof Setting setting ? names.apply(setting) : part);
    }
    return text.toString();
  }

  /** Returns the text, with settings called by their Java names. */
  @Override
  public String toString() {
    return format(Setting::toString);
  }
}
