package dev.sitewalk.cli.flags;

import dev.sitewalk.cli.usage.UsageException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets a secret stay out of the command line and the config file: {@code ${NAME}} is read from the
 * environment.
 */
public final class Secrets {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_]\\w*)}");

  private Secrets() {}

  public static String expand(String option, String text, Map<String, String> environment) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            variable -> {
              String value = environment.getOrDefault(variable.group(1), "");
              if (value.isEmpty()) {
                throw new UsageException(
                    option, "The environment variable " + variable.group(1) + " is not set.");
              }
              return Matcher.quoteReplacement(value);
            });
  }
}
