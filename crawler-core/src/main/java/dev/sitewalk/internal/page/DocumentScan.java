package dev.sitewalk.internal.page;

import dev.sitewalk.internal.model.LinkTarget;
import dev.sitewalk.options.Extensions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Comment;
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

  private static final Pattern FRAGMENT_ROUTE = Pattern.compile("\\.?/?#!?/[^/]");
  private static final Set<String> MOUNT_POINTS =
      Set.of("root", "app", "__next", "__nuxt", "___gatsby", "svelte");

  final Hrefs hrefs = new Hrefs();
  final Metadata metadata = new Metadata(hrefs);
  final ContentScan content = new ContentScan();
  final ExtrasScan extras;
  final StatedDates dates = new StatedDates();

  /** Null unless the crawl is an audit. */
  final @Nullable OutlineScan outline;

  private final boolean loggedIn;
  private final Deque<Element> regionStarts = new ArrayDeque<>();
  private final Deque<Region> outerRegions = new ArrayDeque<>();
  private Region region = Region.BOILERPLATE;
  private @Nullable Element template;
  private boolean mountPoint;
  private boolean heading;
  private String firstHeading = "";
  private boolean headingIsContent;
  private boolean passwordField;
  private boolean fragmentRoutes;

  DocumentScan(boolean loggedIn, Extensions extensions, boolean audit) {
    this.outline = audit ? new OutlineScan() : null;
    this.extras = new ExtrasScan(extensions);

    this.loggedIn = loggedIn;
  }

  /** Returns whether the page has an empty element of the kind that a script framework fills. */
  boolean hasMountPoint() {
    return mountPoint;
  }

  boolean hasHeading() {
    return heading;
  }

  /** Returns the first {@code h1} of the content, or failing that of the page. */
  String firstHeading() {
    return firstHeading;
  }

  /** Returns whether a link names a route in its fragment, as {@code #/about} does. */
  boolean hasFragmentRoutes() {
    return fragmentRoutes;
  }

  boolean hasPasswordField() {
    return passwordField;
  }

  @Override
  public void head(Node node, int depth) {
    if (template != null) {
      return;
    }
    if (outline != null && node instanceof TextNode text) {
      outline.addText(text.getWholeText());
    }
    if (node instanceof Element element) {
      String tag = element.normalName();
      Region outer = region;
      Region inner = region.enter(element, tag);
      content.enter(element, tag, outer, inner);
      if (inner != region) {
        regionStarts.push(element);
        outerRegions.push(region);
        region = inner;
      }
      if (outline != null) {
        // A frame begins boilerplate, but itself stands in what is around it.
        boolean frame = inner != outer && tag.equals("iframe");
        outline.enter(element, tag, frame ? outer : region, regionStarts.peek());
      }
      read(element, tag);
      if (element.attributesSize() > 0) {
        content.readAttributes(element, tag, region, dates);
      }
    } else if (region != Region.BOILERPLATE && node instanceof TextNode text) {
      content.addText(text, region);
    } else if (node instanceof Comment comment) {
      metadata.streamed |= StreamedContent.isBoundary(comment);
      if (depth <= 1 && comment.isXmlDeclaration()) {
        metadata.charsetClaim(comment.getData());
      }
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // It is the very element that ends, not an equal one.
  public void tail(Node node, int depth) {
    if (node == template) {
      template = null;
    }
    if (template != null || !(node instanceof Element element)) {
      return;
    }
    String tag = element.normalName();
    boolean endsRegion = node == regionStarts.peek();
    content.leave(element, tag, region, endsRegion);
    if (outline != null && tag.equals("a")) {
      outline.endLink();
    }
    if (endsRegion) {
      regionStarts.pop();
      region = outerRegions.pop();
    }
  }

  private void read(Element element, String tag) {
    switch (tag) {
      case "a", "area" -> link(element, "href");
      case "frame", "iframe" -> link(element, "src");
      case "div" ->
          mountPoint |=
              element.childNodeSize() <= 1
                  && MOUNT_POINTS.contains(element.id())
                  && element.selectFirst("a") == null;
      case "app-root" -> mountPoint |= element.selectFirst("a") == null;
      case "h1", "h2" -> heading(element, tag);
      case "input" ->
          passwordField |=
              region != Region.BOILERPLATE && element.attr("type").equalsIgnoreCase("password");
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

  private void heading(Element element, String tag) {
    boolean inContent = region != Region.BOILERPLATE;
    heading |= inContent;
    if (tag.equals("h1") && (firstHeading.isEmpty() || (inContent && !headingIsContent))) {
      firstHeading = element.text();
      headingIsContent = inContent;
    }
  }

  private void language(String lang) {
    if (metadata.lang.isEmpty() && !lang.isBlank() && content.blocks().isEmpty()) {
      metadata.lang = lang.strip();
    }
  }

  private void link(Element element, String attribute) {
    String href = element.attr(attribute);
    if (href.isEmpty()) {
      return;
    }
    fragmentRoutes |=
        href.lastIndexOf('#', 2) >= 0
            && href.indexOf('/') >= 0
            && FRAGMENT_ROUTE.matcher(href).lookingAt();
    // An anchor becomes an ordinary link if it turns out to stand in the content.
    LinkKind kind = attribute.equals("href") ? LinkKind.NAVIGATION : LinkKind.FOLLOW;
    if (loggedIn && SIGN_OUT_TEXT.matcher(element.text()).matches()) {
      kind = LinkKind.SIGN_OUT;
    } else if (element.hasAttr("rel")) {
      Set<String> rel = LinkHeader.tokens(element.attr("rel"));
      kind =
          rel.contains("nofollow") || rel.contains("ugc") || rel.contains("sponsored")
              ? LinkKind.NOFOLLOW
              : rel.contains("alternate") && element.hasAttr("hreflang")
                  ? LinkKind.ALTERNATE
                  : kind;
    }
    LinkTarget address = hrefs.add(href, kind, region);
    if (region != Region.BOILERPLATE && element.nameIs("a")) {
      content.startLink(address, region);
    }
  }

  private void image(Element element) {
    // Lazy loaders keep the real image in a noscript, which is otherwise no content.
    Element start = regionStarts.peek();
    boolean fallback =
        start != null && start.nameIs("noscript") && outerRegions.peek() != Region.BOILERPLATE;
    if (region != Region.BOILERPLATE || fallback) {
      extras.image(element);
    }
  }
}
