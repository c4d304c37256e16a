package dev.sitewalk.cli.usage;

import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.util.Locale;

/** The option that stands for each of the library's settings. */
public final class OptionNames {
  private OptionNames() {}

  public static String of(Setting setting) {
    return switch (setting) {
      case START -> "URL";
      case TRUST -> "--cacert";
      case BACK_OFF -> "The back-off";
      case RULE_PATTERN -> "pattern";
      case RULE_PRIORITY -> "priority";
      default -> "--" + setting.name().toLowerCase(Locale.ROOT).replace('_', '-');
    };
  }

  /** Puts a message into the command line's words. */
  public static String format(Message message) {
    return message.format(OptionNames::of);
  }
}
