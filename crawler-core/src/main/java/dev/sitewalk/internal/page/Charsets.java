package dev.sitewalk.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.htmlunit.cyberneko.xerces.util.StandardEncodingTranslator;
import org.jspecify.annotations.Nullable;

/** What a charset's label means to browsers: "ISO-8859-1" is windows-1252, and "gb2312" is GBK. */
final class Charsets {
  private static final Pattern LABEL =
      Pattern.compile("(?i)(?:charset|encoding)\\s*=\\s*[\"']?([a-z0-9][\\w.:+-]*)");

  private Charsets() {}

  /**
   * Reads a Content-Type or an XML declaration. Returns null if it names no charset that browsers
   * know.
   */
  static @Nullable Charset namedIn(@Nullable String text) {
    if (text == null || text.indexOf('=') < 0) {
      return null;
    }
    if (text.regionMatches(true, text.length() - 13, "charset=utf-8", 0, 13)) {
      return UTF_8;
    }
    Matcher found = LABEL.matcher(text);
    String name =
        found.find()
            ? StandardEncodingTranslator.INSTANCE.encodingNameFromLabel(found.group(1))
            : null;
    return name != null && Charset.isSupported(name) ? Charset.forName(name) : null;
  }

  /** The same for a page's own claim. One that could be read as ASCII is not in UTF-16. */
  static @Nullable Charset claimedIn(String text) {
    Charset charset = namedIn(text);
    return charset != null && charset.name().startsWith("UTF-16") ? UTF_8 : charset;
  }
}
