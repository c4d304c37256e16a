package dev.sitewalk.internal.validate;

import static java.util.Objects.requireNonNullElse;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.sitewalk.internal.seed.Lines;
import dev.sitewalk.internal.seed.SitemapReader;
import dev.sitewalk.internal.seed.Unpacked;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.SitemapFault;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.BomText;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/**
 * Streams one file, checks all that does not depend on other files, and hands on the addresses in
 * it.
 */
final class FileCheck {
  private static final String NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9";
  private static final int MAX_MEBIBYTES = 50;
  private static final int MAX_DEPTH = 32;
  private static final int LOOK_AHEAD = 1024;
  private static final Pattern WEB_PAGE =
      Pattern.compile(
          "(?is)\\s*+(?:<\\?xml[^>]*+>\\s*+|<!--.*?-->\\s*+)*+<(?:!doctype\\s++html|html|head|body)[\\s>]");

  /** Takes the addresses that a file names. */
  interface Addresses {
    void page(PageUrl url, int line, List<PageUrl> alternates);

    void sitemap(PageUrl url, int line);
  }

  private final Faults faults;
  private final Values values;
  private final Addresses addresses;
  private int entries;
  private int line = 1;

  FileCheck(Faults faults, Instant now, Addresses addresses) {
    this.faults = faults;
    this.values = new Values(faults, now);
    this.addresses = addresses;
  }

  void check(InputStream raw) {
    try (raw;
        InputStream in = new BufferedInputStream(Unpacked.upTo(MAX_MEBIBYTES, raw))) {
      in.mark(1);
      if (in.read() >= 0xFE) {
        faults.add(1, "the file is UTF-16; save it as UTF-8");
      }
      in.reset();
      BufferedReader text = BomText.reader(in);
      if (isWebPage(text)) {
        faults.add(
            1,
            "this is an HTML page, not a sitemap; give the sitemap's own address, such as /sitemap.xml, or the one that robots.txt names");
      } else if (SitemapReader.startsWithMarkup(text)) {
        checkXml(new RepairedXml(text, faults));
      } else {
        checkText(text);
      }
    } catch (IOException e) {
      faults.add(
          line,
          "the rest cannot be read, since "
              + (e instanceof EOFException ? "the gzip data is cut short" : e.getMessage())
              + "; a sitemap file must be whole and 50 MiB at most, so split a larger one under an index");
    }
  }

  private static boolean isWebPage(BufferedReader text) throws IOException {
    char[] start = new char[LOOK_AHEAD];
    text.mark(LOOK_AHEAD);
    int length = Math.max(0, text.read(start));
    text.reset();
    return WEB_PAGE.matcher(new String(start, 0, length)).lookingAt();
  }

  private void checkText(Reader text) throws IOException {
    Lines.forEach(
        text,
        (content, number) -> {
          line = number;
          if (!content.isBlank()) {
            address(content.strip(), number, url -> addresses.page(url, number, List.of()));
          }
        });
    if (entries == 0) {
      faults.add(1, "the file is empty; a sitemap needs at least one URL");
    }
  }

  private void checkXml(RepairedXml text) throws IOException {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(text);
      for (int event = xml.next(); event != XMLStreamConstants.END_DOCUMENT; event = xml.next()) {
        if (event == XMLStreamConstants.DTD) {
          faults.add(
              xml.getLocation().getLineNumber(),
              "a sitemap has no DOCTYPE, and this one was not loaded; remove it");
        } else if (event == XMLStreamConstants.START_ELEMENT && !checkRoot(xml)) {
          return;
        }
      }
    } catch (XMLStreamException e) {
      line = e.getLocation() == null ? text.line() : e.getLocation().getLineNumber();
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      String why =
          String.valueOf(e.getMessage())
              .replaceAll("(?s)ParseError.*Message: |\\s+at \\[row.*", "");
      faults.add(
          line,
          "the XML is not well-formed ("
              + Words.cut(why, 200)
              + "); fix that, then check the rest");
    }
  }

  /** Returns false if the document is no sitemap at all. */
  private boolean checkRoot(XMLStreamReader xml) throws XMLStreamException {
    String root = xml.getLocalName();
    String namespace = requireNonNullElse(xml.getNamespaceURI(), "");
    int start = xml.getLocation().getLineNumber();
    if (root.equals("rss") || root.equals("feed")) {
      checkFeed(xml);
      return true;
    }
    if (!root.equals("urlset") && !root.equals("sitemapindex")) {
      faults.add(
          start,
          "the root element is <" + root + ">; a sitemap's root is <urlset> or <sitemapindex>");
      return false;
    }
    if (!namespace.equals(NAMESPACE)) {
      faults.add(
          start,
          (namespace.isEmpty()
                  ? "the namespace is missing"
                  : "the namespace is " + Faults.quote(namespace))
              + "; write xmlns=\""
              + NAMESPACE
              + "\"");
    }
    boolean news = xml.getNamespaceContext().getPrefix(Extension.NEWS.namespace()) != null;
    if (!checkEntries(xml, namespace, root.equals("urlset") ? "url" : "sitemap")) {
      // A news sitemap is rightly empty after two quiet days.
      faults
          .sink()
          .accept(
              new SitemapFault(
                  faults.file(),
                  start,
                  Message.of("<", root, "> is empty; it needs at least one entry"),
                  news));
    }
    return true;
  }

  private boolean checkEntries(XMLStreamReader xml, String namespace, String expected)
      throws XMLStreamException {
    EntryChecks checks = new EntryChecks(values);
    boolean any = false;
    for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
      if (event == XMLStreamConstants.CHARACTERS && !xml.isWhiteSpace()) {
        faults.add(
            xml.getLocation().getLineNumber(), "there is text between the entries; remove it");
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        Tag entry = Tag.read(xml);
        any = true;
        if (entry.name().equals(expected)) {
          checks
              .check(entry)
              .ifPresent(
                  loc ->
                      address(loc.text(), loc.line(), url -> offerLinks(entry, url, loc.line())));
        } else if (entry.namespace().equals(namespace)) {
          faults.add(
              entry.line(),
              "<"
                  + entry.name()
                  + "> does not belong here; each entry must be a <"
                  + expected
                  + ">");
        }
      }
    }
    return any;
  }

  private void offerLinks(Tag entry, PageUrl url, int at) {
    if (entry.name().equals("sitemap")) {
      addresses.sitemap(url, at);
    } else if (SitemapReader.isSitemap(url.toString())) {
      faults.add(
          at,
          Words.cut(url.toString(), 200)
              + " is a sitemap, not a page; search engines follow it only from a <sitemap> entry of a <sitemapindex>");
    } else {
      addresses.page(
          url,
          at,
          EntryChecks.inNamespace(entry, Extension.HREFLANG).stream()
              .filter(link -> link.attributes().containsKey("hreflang"))
              .map(link -> PageUrl.parse(link.attribute("href")))
              .filter(Objects::nonNull)
              .toList());
    }
  }

  /** Search engines take a feed as a sitemap. Only its items' links matter to them. */
  private void checkFeed(XMLStreamReader xml) throws XMLStreamException {
    for (int depth = 1; depth > 0; ) {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT
          && List.of("item", "entry").contains(xml.getLocalName())) {
        Tag.read(xml).all("link").stream()
            .filter(link -> List.of("", "alternate").contains(link.attribute("rel")))
            .findFirst()
            .ifPresent(
                link ->
                    address(
                        link.text().isEmpty() ? link.attribute("href") : link.text(),
                        link.line(),
                        url -> addresses.page(url, link.line(), List.of())));
      } else {
        depth +=
            event == XMLStreamConstants.START_ELEMENT
                ? 1
                : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
      }
    }
  }

  private void address(String text, int at, Consumer<PageUrl> next) {
    if (++entries == SitemapOptions.MAX_ENTRIES + 1) {
      faults.add(at, "this is entry 50,001; a file may hold 50,000, so split it");
    }
    PageUrl url = values.url(at, "loc", text);
    if (url != null) {
      if (text.contains("#")) {
        faults.add(
            at,
            "loc "
                + Faults.quote(text)
                + " has a #fragment, which names no page of its own; remove it");
      }
      next.accept(url);
    }
  }
}
