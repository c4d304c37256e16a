package dev.sitewalk.internal.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HexFormat;

/** Percent-encoding in its one normal form, by RFC 3986. */
public final class Escapes {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private static final boolean[] UNRESERVED = new boolean[128];

  static {
    for (char c = 0; c < UNRESERVED.length; c++) {
      UNRESERVED[c] = Character.isLetterOrDigit(c) || "-._~".indexOf(c) >= 0;
    }
  }

  private Escapes() {}

  /**
   * Escapes what a path or query may not hold, decodes unreserved characters, and upper-cases the
   * rest.
   */
  public static String normalise(String text) {
    int plain = 0;
    while (plain < text.length() && isAllowed(text.charAt(plain))) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    byte[] bytes = text.getBytes(UTF_8);
    StringBuilder out = new StringBuilder(bytes.length + 16);
    for (int i = 0; i < bytes.length; i++) {
      int c = bytes[i] & 0xFF;
      boolean literal = isAllowed(c);
      if (c == '%'
          && i + 2 < bytes.length
          && HexFormat.isHexDigit(bytes[i + 1])
          && HexFormat.isHexDigit(bytes[i + 2])) {
        c = HexFormat.fromHexDigit(bytes[i + 1]) * 16 + HexFormat.fromHexDigit(bytes[i + 2]);
        literal = isUnreserved(c);
        i += 2;
      }
      if (literal) {
        out.append((char) c);
      } else {
        HEX.toHexDigits(out.append('%'), (byte) c);
      }
    }
    return out.toString();
  }

  static boolean isUnreserved(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isUnreserved(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  static boolean isUnreserved(int c) {
    return c < UNRESERVED.length && UNRESERVED[c];
  }

  private static boolean isAllowed(int c) {
    return isUnreserved(c) || "/?:@!$&'()*+,;=".indexOf(c) >= 0;
  }

  /** Turns the escapes of a normalised address into text. A plus sign stays one. */
  public static String decode(String encoded) {
    return encoded.indexOf('%') < 0
        ? encoded
        : URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
  }
}
