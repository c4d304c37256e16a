package dev.sitewalk.result;

import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;

/**
 * A setting has a value that it cannot have. Any other {@link IllegalArgumentException} is a bug.
 */
public final class InvalidSettingException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final Setting setting;
  private final Message message;

  /** The words are joined as by {@link Message#of}. */
  public InvalidSettingException(Setting setting, Object... words) {
    super(Message.of(words).toString());
    this.setting = setting;
    this.message = Message.of(words);
  }

  /** Unless the value is good, throws one that names the setting and then what it demands. */
  public static void require(boolean good, Setting setting, String demand) {
    if (!good) {
      throw new InvalidSettingException(setting, setting, " ", demand, ".");
    }
  }

  /** Returns the setting at fault. */
  public Setting setting() {
    return setting;
  }

  /** Returns what is wrong. */
  public Message message() {
    return message;
  }
}
