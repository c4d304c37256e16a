package dev.sitewalk.internal.page;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.Extensions;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Set;
import java.util.regex.Matcher;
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

  private static final String STRUCK = "~";
  private static final Pattern CLOCK_TIME = Pattern.compile("\\d{1,2}[:h]\\d\\d");
  private static final Set<String> MOUNT_POINTS =
      Set.of("root", "app", "__next", "__nuxt", "___gatsby", "svelte");

  final Hrefs hrefs = new Hrefs();
  final Metadata metadata = new Metadata(hrefs);
  final ExtrasScan extras;
  final StatedDates dates = new StatedDates();

  /** Null unless the crawl is an audit. */
  final @Nullable OutlineScan outline;

  private final PageUrl url;
  private final boolean loggedIn;
  private final Deque<Element> regionStarts = new ArrayDeque<>();
  private final Deque<Region> outerRegions = new ArrayDeque<>();
  private Region region = Region.BOILERPLATE;
  private @Nullable Element template;
  private @Nullable Element time;
  private @Nullable Element struck;
  private int[] slots = new int[64];
  private int level;
  private boolean mountPoint;
  private boolean heading;
  private String firstHeading = "";
  private boolean headingIsContent;
  private boolean passwordField;
  private ContentDigest main;
  private ContentDigest body;

  DocumentScan(PageUrl url, boolean loggedIn, Extensions extensions, boolean audit) {
    this.outline = audit ? new OutlineScan() : null;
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
      if (inner != region || endsText(element, tag)) {
        enterBlock(element, tag);
      } else if (tag.equals("br") || element.isBlock()) {
        digest().blockScan.addText(" ");
      }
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
      if (element.attributesSize() > 0 && time == null) {
        readTime(element, tag);
        background(element);
      }
    } else if (region != Region.BOILERPLATE && node instanceof TextNode text) {
      digest().addText(text.getWholeText());
      if (struck != null && !text.isBlank()) {
        digest().blockScan.addCue(STRUCK);
      }
      if (time == null) {
        digest().blockScan.addText(text.getWholeText());
      }
    } else if (depth <= 1 && node instanceof Comment comment && comment.isXmlDeclaration()) {
      metadata.charsetClaim(comment.getData());
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // It is the very element that ends, not an equal one.
  public void tail(Node node, int depth) {
    if (node == time) {
      time = null;
    }
    if (node == struck) {
      struck = null;
    }
    if (node == template) {
      template = null;
    }
    if (template != null || !(node instanceof Element element)) {
      return;
    }
    String tag = element.normalName();
    boolean endsRegion = node == regionStarts.peek();
    if (tag.equals("a")) {
      digest().blockScan.endLink(slots[level]);
      if (outline != null) {
        outline.endLink();
      }
    }
    if (endsRegion || endsText(element, tag)) {
      digest().blockScan.endText(slots[level--]);
    }
    if (endsRegion) {
      regionStarts.pop();
      region = outerRegions.pop();
    }
  }

  private ContentDigest digest() {
    return region == Region.MAIN ? main : body;
  }

  /** A table's row is one run of text, so that a value stays with its name. */
  private static boolean endsText(Element element, String tag) {
    return element.isBlock()
        && !tag.equals("td")
        && !tag.equals("th")
        && !tag.equals("a")
        && !tag.equals("br");
  }

  private void enterBlock(Element element, String tag) {
    digest().blockScan.endText(slots[level]);
    if (level + 1 == slots.length) {
      slots = Arrays.copyOf(slots, 2 * slots.length);
    }
    // The classes of html and body tell pages apart, not places.
    int name =
        tag.hashCode()
            + (element.attributesSize() == 0 || tag.equals("html") || tag.equals("body")
                ? 0
                : firstClass(element.className()));
    slots[level + 1] = 31 * slots[level] + name;
    level++;
  }

  /** Later classes, and numbers, mostly name the item rather than the place. */
  private static int firstClass(String classes) {
    int hash = 0;
    for (int i = 0; i < classes.length() && classes.charAt(i) != ' '; i++) {
      hash = Character.isDigit(classes.charAt(i)) ? hash : 31 * hash + classes.charAt(i);
    }
    return hash;
  }

  private void read(Element element, String tag) {
    switch (tag) {
      case "a", "area" -> link(element, "href");
      case "frame", "iframe" -> {
        link(element, "src");
        embed(element);
      }
      case "audio", "source", "embed", "object" -> embed(element);
      case "div" ->
          mountPoint |=
              element.childNodeSize() <= 1
                  && MOUNT_POINTS.contains(element.id())
                  && element.selectFirst("a") == null;
      case "app-root" -> mountPoint |= element.selectFirst("a") == null;
      case "h1", "h2" -> heading(element, tag);
      case "input" -> input(element);
      case "i", "span", "svg" -> icon(element);
      case "del", "s", "strike" -> struck = requireNonNullElse(struck, element);
      case "img" -> image(element);
      case "video" -> {
        extras.video(element);
        embed(element);
      }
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

  /**
   * A time counts by its machine-readable form, which does not age. The time of the last change
   * does not count at all.
   */
  private void readTime(Element element, String tag) {
    if (dates.read(element, tag)) {
      time = element;
    } else if (tag.endsWith("time")
        && element.hasAttr("datetime")
        && region != Region.BOILERPLATE) {
      time = element;
      String datetime = element.attr("datetime");
      // An event's hour may stand only in the text.
      Matcher clock = CLOCK_TIME.matcher(datetime.contains(":") ? "" : element.text());
      digest().blockScan.addText(" " + datetime + " " + (clock.find() ? clock.group() + " " : ""));
    }
  }

  private void heading(Element element, String tag) {
    boolean content = region != Region.BOILERPLATE;
    heading |= content;
    if (tag.equals("h1") && (firstHeading.isEmpty() || (content && !headingIsContent))) {
      firstHeading = element.text();
      headingIsContent = content;
    }
  }

  private void input(Element element) {
    String type = region == Region.BOILERPLATE ? "" : element.attr("type");
    passwordField |= type.equalsIgnoreCase("password");
    // A button's label, such as "Sold out", counts as a link's does.
    if (type.equalsIgnoreCase("submit") || type.equalsIgnoreCase("button")) {
      BlockScan blocks = digest().blockScan;
      blocks.startLink("", slots[level]);
      blocks.addText(element.attr("value"));
      blocks.endLink(slots[level]);
    }
  }

  /** A tick or a cross in a table says as much as a word. */
  private void icon(Element element) {
    if (region != Region.BOILERPLATE
        && element.hasAttr("aria-label")
        && (element.childNodeSize() == 0
            || element.nameIs("svg")
            || element.attr("role").equals("img"))) {
      digest().blockScan.addCue(" " + element.attr("aria-label") + " ");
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
    hrefs.add(href, kind, region);
    if (region != Region.BOILERPLATE && element.nameIs("a")) {
      digest().blockScan.startLink(href, slots[level]);
    }
  }

  /** A player or a frame is content as an image is, though the inside of a frame is not. */
  private void embed(Element element) {
    Region around =
        element.nameIs("iframe") && element.equals(regionStarts.peek())
            ? outerRegions.element()
            : region;
    String source = element.attr(element.nameIs("object") ? "data" : "src");
    if (around != Region.BOILERPLATE && !source.isBlank()) {
      (around == Region.MAIN ? main : body).blockScan.addImage(source.strip(), slots[level]);
    }
  }

  private void background(Element element) {
    String source = region == Region.BOILERPLATE ? null : Images.background(element);
    if (source != null) {
      digest().blockScan.addImage(source, slots[level]);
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
    String source = region == Region.BOILERPLATE ? null : Images.source(element);
    if (source != null) {
      digest().addImage(source);
      digest().blockScan.addImage(source, slots[level]);
    }
  }
}
