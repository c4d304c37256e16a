package dev.sitewalk.cli.flags;

import dev.sitewalk.text.Durations;
import java.time.Duration;
import picocli.CommandLine;

/** Lets an option take a duration. */
public final class DurationConverter implements CommandLine.ITypeConverter<Duration> {
  @Override
  public Duration convert(String typed) {
    try {
      return Durations.parse(typed);
    } catch (IllegalArgumentException e) {
      throw new CommandLine.TypeConversionException(e.getMessage());
    }
  }
}
