package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.Extensions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;
import org.jspecify.annotations.Nullable;

/** The one pass over a document: links, metadata and content, each handed to its collector. */
final class DocumentScan implements NodeVisitor {
  private static final Pattern SIGN_OUT_TEXT =
      Pattern.compile(
          "(?iu)(log|sign)[ -]?(out|off)( \\(.*\\))?|abmelden|(se )?déconne(xion|cter)|cerrar sesión|uitloggen|退出登录|ログアウト|выйти");

  final Hrefs hrefs = new Hrefs();
  final Metadata metadata = new Metadata(hrefs);
  final ExtrasScan extras;

  private final PageUrl url;
  private final boolean loggedIn;
  private final Deque<Element> regionStarts = new ArrayDeque<>();
  private final Deque<Region> outerRegions = new ArrayDeque<>();
  private Region region = Region.BOILERPLATE;
  private @Nullable Element template;
  private ContentDigest main;
  private ContentDigest body;

  DocumentScan(PageUrl url, boolean loggedIn, Extensions extensions) {
    this.extras = new ExtrasScan(extensions);
    this.url = url;
    this.loggedIn = loggedIn;
    this.main = new ContentDigest(url, CalendarWords.of(""));
    this.body = new ContentDigest(url, CalendarWords.of(""));
  }

  /** Returns the region that holds the page's content. */
  Region contentRegion() {
    return main.isEmpty() ? Region.BODY : Region.MAIN;
  }

  ContentDigest content() {
    return main.isEmpty() ? body : main;
  }

  @Override
  public void head(Node node, int depth) {
    if (template != null) {
      return;
    }
    if (node instanceof Element element) {
      String tag = element.normalName();
      Region inner = region.enter(element, tag);
      if (inner != region) {
        regionStarts.push(element);
        outerRegions.push(region);
        region = inner;
      }
      read(element, tag);
    } else if (region != Region.BOILERPLATE && node instanceof TextNode text) {
      (region == Region.MAIN ? main : body).addText(text.getWholeText());
    } else if (depth <= 1
        && node instanceof org.jsoup.nodes.Comment comment
        && comment.isXmlDeclaration()) {
      metadata.charsetClaim(comment.getData());
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // It is the very element that ends, not an equal one.
  public void tail(Node node, int depth) {
    if (node == template) {
      template = null;
    } else if (node == regionStarts.peek()) {
      regionStarts.pop();
      region = outerRegions.pop();
    }
  }

  private void read(Element element, String tag) {
    switch (tag) {
      case "a", "area" -> link(element, "href");
      case "frame", "iframe" -> link(element, "src");
      case "img" -> image(element);
      case "video" -> extras.video(element);
      case "html" -> language(element.attr("lang"));
      case "title" -> metadata.title(element);
      case "base" -> metadata.base(element);
      case "meta" -> metadata.meta(element);
      case "link" -> metadata.link(element);
      case "script" -> metadata.script(element);
      // A template's content is inert, unless it is a shadow root that the browser shows.
      case "template" -> template = element.hasAttr("shadowrootmode") ? null : element;
      default -> {}
    }
  }

  private void language(String lang) {
    if (metadata.lang.isEmpty() && !lang.isBlank() && content().isEmpty()) {
      metadata.lang = lang.strip();
      main = new ContentDigest(url, CalendarWords.of(metadata.lang));
      body = new ContentDigest(url, CalendarWords.of(metadata.lang));
    }
  }

  private void link(Element element, String attribute) {
    String href = element.attr(attribute);
    if (href.isEmpty()) {
      return;
    }
    LinkKind kind = LinkKind.FOLLOW;
    if (loggedIn && SIGN_OUT_TEXT.matcher(element.text()).matches()) {
      kind = LinkKind.SIGN_OUT;
    } else if (element.hasAttr("rel")) {
      Set<String> rel = LinkHeader.tokens(element.attr("rel"));
      kind =
          rel.contains("nofollow") || rel.contains("ugc") || rel.contains("sponsored")
              ? LinkKind.NOFOLLOW
              : kind;
    }
    hrefs.add(href, kind, region);
  }

  private void image(Element element) {
    // Lazy loaders keep the real image in a noscript, which is otherwise no content.
    Element start = regionStarts.peek();
    boolean fallback =
        start != null && start.nameIs("noscript") && outerRegions.peek() != Region.BOILERPLATE;
    if (region != Region.BOILERPLATE || fallback) {
      extras.image(element);
    }
    String source = region == Region.BOILERPLATE ? null : Images.source(element);
    if (source != null) {
      (region == Region.MAIN ? main : body).addImage(source);
    }
  }
}
