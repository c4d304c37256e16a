package dev.sitewalk.internal.page;

import java.util.regex.Pattern;

/** The values that hreflang may take. */
public final class Hreflang {
  private static final Pattern CODE =
      Pattern.compile("(?i)x-default|[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\\d{3})?");

  private Hreflang() {}

  /** Checks the form: a language, then perhaps a script and a region. */
  public static boolean isValid(String code) {
    return CODE.matcher(code).matches();
  }
}
