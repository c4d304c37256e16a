package dev.sitewalk.internal.seed;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.io.input.XmlStreamReader;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;

/**
 * Streams the URLs out of anyone's sitemap: XML in any namespace, an index, RSS, Atom or text. It
 * forgives what search engines would not, such as a bare ampersand, and loads no DTD or entity.
 */
public final class SitemapReader {
  /** Twice what the protocol allows, since oversize sitemaps exist and are worth reading. */
  private static final int MAX_MEBIBYTES = 100;

  private static final int LOOK_AHEAD = 4096;

  private SitemapReader() {}

  /**
   * Reads and closes the stream, reporting each page's URL and each further sitemap's as written.
   */
  public static void read(InputStream raw, Consumer<String> pages, Consumer<String> sitemaps)
      throws IOException {
    read(raw, pages, sitemaps, (page, lastmod) -> {});
  }

  /** The same, and reports the {@code lastmod} of each page that has one, after that page. */
  static void read(
      InputStream raw,
      Consumer<String> pages,
      Consumer<String> sitemaps,
      BiConsumer<String, String> dates)
      throws IOException {
    try (raw;
        BufferedReader text =
            new BufferedReader(
                XmlStreamReader.builder()
                    .setInputStream(Unpacked.upTo(MAX_MEBIBYTES, raw))
                    .setLenient(true)
                    .get())) {
      if (startsWithMarkup(text)) {
        readXml(text, pages, sitemaps, dates);
      } else {
        Lines.forEach(
            text,
            (line, number) -> {
              if (!line.isBlank()) {
                pages.accept(line.strip());
              }
            });
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /**
   * Returns whether an address is another sitemap's. Some generators write their index as a list of
   * pages.
   */
  public static boolean isSitemap(String address) {
    String path = StringUtils.substringBefore(address, '?').toLowerCase(Locale.ROOT);
    return (path.endsWith(".xml") || path.endsWith(".xml.gz"))
        && path.indexOf("sitemap", path.indexOf('/', "https://".length())) >= 0;
  }

  /** Tells XML from text, and leaves the reader where it was. */
  public static boolean startsWithMarkup(BufferedReader text) throws IOException {
    text.mark(LOOK_AHEAD + 1);
    int first = text.read();
    for (int i = 1; i < LOOK_AHEAD && Character.isWhitespace(first); i++) {
      first = text.read();
    }
    text.reset();
    return first == '<';
  }

  private static void readXml(
      Reader text,
      Consumer<String> pages,
      Consumer<String> sitemaps,
      BiConsumer<String, String> dates) {
    Map<String, String> entry = new HashMap<>();
    try (StreamParser parser = new StreamParser(Parser.xmlParser()).parse(text, "")) {
      parser.stream()
          .forEach(
              element -> {
                Element parent = element.parent();
                switch (parent == null ? "" : localName(parent) + ">" + localName(element)) {
                  case "url>loc" -> {
                    entry.put("loc", element.wholeText().strip());
                    pages.accept(element.wholeText().strip());
                  }
                  case "url>lastmod" -> entry.put("lastmod", element.wholeText().strip());
                  case "urlset>url" -> {
                    if (entry.size() == 2) {
                      dates.accept(entry.get("loc"), entry.get("lastmod"));
                    }
                    entry.clear();
                  }
                  case "sitemap>loc" -> sitemaps.accept(element.wholeText().strip());
                  case "item>link", "entry>link" -> {
                    if (!element.hasAttr("rel") || element.attr("rel").equals("alternate")) {
                      pages.accept(
                          element.hasAttr("href")
                              ? element.attr("href")
                              : element.wholeText().strip());
                    }
                  }
                  default -> {}
                }
                // Dropping what has been read, with the white space before it, keeps memory
                // constant.
                while (element.previousSibling() != null) {
                  element.previousSibling().remove();
                }
                element.empty();
              });
    }
  }

  private static String localName(Element element) {
    return element.normalName().substring(element.normalName().indexOf(':') + 1);
  }
}
