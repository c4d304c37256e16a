package dev.sitewalk.internal.page;

import dev.sitewalk.text.Words;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * What a page says about itself in {@code title}, {@code meta}, {@code base}, {@code link} and
 * {@code script}.
 */
final class Metadata {
  private static final int MAX_TITLE = 300;
  private static final int SECONDS_OF_A_PROMPT_REFRESH = 5;

  final StructuredData structuredData = new StructuredData();
  @Nullable String title;
  @Nullable String base;
  String lang = "";

  /** What each of its robots tags forbids. */
  final Set<Directives> robotsTags = new LinkedHashSet<>();

  final List<String> canonicals = new ArrayList<>();
  final List<LinkHeader> alternates = new ArrayList<>();
  boolean canonicalOutsideHead;
  boolean hasScript;

  /** Whether a React server streams it. Its script moves tags from the body into the head. */
  boolean streamed;

  @Nullable Charset claimedCharset;

  /** A canonical that search engines ignore for one of its attributes. */
  @Nullable LinkHeader qualifiedCanonical;

  private final Map<String, String> properties = new HashMap<>();
  private final Hrefs hrefs;
  private @Nullable Refresh refresh;
  private @Nullable Refresh onlyScript;

  Metadata(Hrefs hrefs) {
    this.hrefs = hrefs;
  }

  void title(Element element) {
    // An SVG drawing has titles too.
    if (title == null && element.tag().namespace().equals(Parser.NamespaceHtml)) {
      // The parser gives it one text, or none. This way to it is faster than wholeOwnText.
      String text = element.firstChild() instanceof TextNode only ? only.getWholeText() : "";
      title = Words.cut(String.join(" ", StringUtils.split(text, " \t\r\n\f")), MAX_TITLE);
    }
  }

  /** Takes note of text that names the page's charset. */
  void charsetClaim(String text) {
    claimedCharset = claimedCharset != null ? claimedCharset : Charsets.claimedIn(text);
  }

  void base(Element element) {
    if (base == null && element.hasAttr("href")) {
      base = element.attr("href");
    }
  }

  void meta(Element element) {
    String content = element.attr("content");
    charsetClaim(
        element.attr("http-equiv").equalsIgnoreCase("content-type")
            ? content
            : element.hasAttr("charset") ? "charset=" + element.attr("charset") : "");
    String name = element.attr("name").strip().toLowerCase(Locale.ROOT);
    if (Directives.isRobotsTag(name)) {
      robotsTags.add(Directives.ofMeta(name, content));
    }
    String property =
        element.hasAttr("property")
            ? element.attr("property").strip().toLowerCase(Locale.ROOT)
            : name;
    if (property.startsWith("og:")
        || property.startsWith("article:")
        || property.startsWith("video:")
        || property.equals("description")
        || property.equals("dcterms.modified")) {
      properties.putIfAbsent(property, content.strip());
    }
    if (element.attr("http-equiv").strip().equalsIgnoreCase("refresh")
        && !Region.isInside(element, "noscript")) {
      refresh(content);
    }
  }

  /** Takes a {@code Refresh} header, or the meta tag that stands for one. */
  void refresh(@Nullable String content) {
    if (refresh == null && content != null) {
      refresh = Refresh.parse(content);
      if (refresh != null) {
        hrefs.add(
            refresh.href(),
            refresh.seconds() == 0 ? LinkKind.REDIRECT : LinkKind.FOLLOW,
            Region.BOILERPLATE);
      }
    }
  }

  /**
   * Adds the redirect that only the whole page shows. {@code stub} says that it has no content to
   * read.
   */
  void finish(boolean stub) {
    // A server that has begun to stream a page can only redirect by a refresh.
    int prompt = stub ? SECONDS_OF_A_PROMPT_REFRESH : streamed ? 1 : 0;
    Refresh move = refresh != null && refresh.seconds() <= prompt ? refresh : onlyScript;
    if (move != null) {
      hrefs.add(move.href(), LinkKind.REDIRECT, Region.BOILERPLATE);
    }
  }

  void link(Element element) {
    if (!element.hasAttr("href") || element.attr("rel").equals("stylesheet")) {
      return;
    }
    var link = LinkHeader.of(element);
    if (link.isAlternate()) {
      alternates.add(link);
    }
    boolean canonical = link.rel().contains("canonical");
    if (canonical && !link.isCanonical()) {
      qualifiedCanonical = link;
      hrefs.add(link.href(), LinkKind.FOLLOW, Region.BOILERPLATE);
    } else if (canonical && (streamed || Region.isInside(element, "head"))) {
      canonicals.add(link.href());
      hrefs.add(link.href(), LinkKind.CANONICAL, Region.BOILERPLATE);
    } else if (canonical || link.leadsToPage()) {
      canonicalOutsideHead |= canonical;
      hrefs.add(
          link.href(),
          link.rel().contains("nofollow")
              ? LinkKind.NOFOLLOW
              : link.isAlternate() ? LinkKind.ALTERNATE : LinkKind.FOLLOW,
          Region.BOILERPLATE);
    }
  }

  void script(Element element) {
    if (element.attr("type").toLowerCase(Locale.ROOT).contains("ld+json")) {
      structuredData.add(element.data());
    } else {
      onlyScript = hasScript || element.hasAttr("src") ? null : Refresh.ofScript(element.data());
      hasScript = true;
    }
  }

  /** Returns an Open Graph property or the description, or empty text. */
  String property(String name) {
    return properties.getOrDefault(name, "");
  }
}
