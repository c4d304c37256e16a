package dev.sitewalk.sitemap;

import java.util.HexFormat;

/** What the protocol demands of an address. */
final class Locations {
  private Locations() {}

  static void check(String url) {
    if (!url.startsWith("http://") && !url.startsWith("https://")) {
      throw new IllegalArgumentException("Not an absolute http or https URL: " + url);
    }
    if (url.length() > SitemapEntry.MAX_URL_LENGTH) {
      throw new IllegalArgumentException(
          "A sitemap URL must be under 2,048 characters: " + url.substring(0, 80) + "…");
    }
    for (int i = 0; i < url.length(); i++) {
      char c = url.charAt(i);
      if (c <= ' ' || c > '~' || "\"<>\\^`{|}".indexOf(c) >= 0 || (c == '%' && !escapeAt(url, i))) {
        throw new IllegalArgumentException(
            "Character " + (i + 1) + " must be percent-encoded in " + url);
      }
    }
  }

  private static boolean escapeAt(String url, int i) {
    return i + 2 < url.length()
        && HexFormat.isHexDigit(url.charAt(i + 1))
        && HexFormat.isHexDigit(url.charAt(i + 2));
  }

  /** Returns the root of the site that an address is on. */
  static String rootOf(String url) {
    return url.replaceFirst("^(https?://[^/?#]*).*", "$1/");
  }
}
