package dev.sitewalk.cli.usage;

import dev.sitewalk.result.InvalidSettingException;

/** The command line or the config file asks for something impossible. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String option;

  /** For a fault of no one option. */
  public UsageException(String message) {
    this("", message);
  }

  public UsageException(String option, String message) {
    super(message);
    this.option = option;
  }

  public UsageException(InvalidSettingException cause) {
    this(OptionNames.of(cause.setting()), OptionNames.format(cause.message()));
  }

  /** Returns the option at fault, such as {@code --out}, or empty text. */
  public String option() {
    return option;
  }
}
