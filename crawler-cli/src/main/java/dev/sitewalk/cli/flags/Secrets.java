package dev.sitewalk.cli.flags;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.cli.usage.UsageException;
import java.net.URLEncoder;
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

  /** The same for an address. A value in its login may hold any character, such as @ or %. */
  public static String expandInUrl(String option, String url, Map<String, String> environment) {
    int start = url.indexOf("://") + 1;
    int end = url.lastIndexOf('@');
    if (start == 0 || end < start) {
      return expand(option, url, environment);
    }
    String login =
        VARIABLE
            .matcher(url.substring(0, end))
            .replaceAll(
                variable ->
                    URLEncoder.encode(expand(option, variable.group(), environment), UTF_8)
                        .replace("+", "%20")
                        .replace("%3A", ":"));
    return login + expand(option, url.substring(end), environment);
  }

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
