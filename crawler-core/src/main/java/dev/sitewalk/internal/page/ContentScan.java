package dev.sitewalk.internal.page;

import static dev.sitewalk.internal.page.Region.BOILERPLATE;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.model.Indentation;
import dev.sitewalk.internal.model.LinkTarget;
import dev.sitewalk.internal.model.Slot;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.Evaluator;
import org.jsoup.select.QueryParser;
import org.jspecify.annotations.Nullable;

/** Gathers what a visitor sees of a document: once for {@code main}, and once for the rest. */
final class ContentScan {
  private static final String STRUCK = "~";
  private static final Pattern CLOCK_TIME = Pattern.compile("\\d{1,2}[:h]\\d\\d");
  private static final Pattern NOTES = Pattern.compile("(?i)(foot|end|side)-?note");
  private static final Pattern CALLOUTS =
      Pattern.compile(NOTES + "|\\b(note|tip|caution|warning|danger|callout|admonition)\\b");

  private static final Evaluator TYPED_FIELDS = QueryParser.parse("input[type=password], textarea");
  private static final Evaluator PAGE_PARTS =
      QueryParser.parse("main, article, h1, input[name=__VIEWSTATE]");

  private final BlockScan main = new BlockScan();
  private final BlockScan body = new BlockScan();
  private Slot slot = Slot.TOP;
  private @Nullable Element time;
  private @Nullable Element struck;
  private @Nullable Element preformatted;
  private @Nullable Element form;
  private Indentation indentation = new Indentation();

  /** Whether the content has a form for logging in or writing. */
  boolean hasForm;

  /** Returns the region that holds the page's content. */
  Region region() {
    return main.isEmpty() ? Region.BODY : Region.MAIN;
  }

  BlockScan blocks() {
    return blocks(region());
  }

  /** Begins an element that stands in one region and holds another, or the same. */
  void enter(Element element, String tag, Region outer, Region inner) {
    if (outer == BOILERPLATE && inner == outer) {
      return;
    }
    boolean endsLine = element.isBlock() || tag.equals("br");
    if (inner != outer || endsText(element, tag)) {
      blocks(outer).endText(slot);
      slot = slot.enter(element, tag);
    } else if (endsLine) {
      blocks(outer).addText(" ");
    }
    if (preformatted != null && endsLine) {
      indentation.endLine();
    }
    if (inner != BOILERPLATE) {
      read(element, tag, inner);
    } else if (outer != BOILERPLATE) {
      readApart(element, tag, outer);
    }
    if (tag.equals("del") || tag.equals("s") || tag.equals("strike")) {
      struck = requireNonNullElse(struck, element);
    }
  }

  void startLink(LinkTarget address, Region region) {
    blocks(region).startLink(address, slot);
  }

  void addText(TextNode text, Region region) {
    if (preformatted != null) {
      indentation.add(text.getWholeText());
    }
    if (struck != null && !text.isBlank()) {
      blocks(region).addText(STRUCK);
    }
    if (time == null) {
      blocks(region).addVisible(text.getWholeText());
    }
  }

  /**
   * Takes an element with attributes, unless it is within a time. A time counts by its
   * machine-readable form, which does not age. The time of the last change does not count at all.
   */
  void readAttributes(Element element, String tag, Region region, StatedDates dates) {
    if (time != null) {
      return;
    }
    if (dates.read(element, tag)) {
      time = element;
    } else if (region != BOILERPLATE && tag.endsWith("time") && element.hasAttr("datetime")) {
      time = element;
      String datetime = element.attr("datetime");
      // An event's hour may stand only in the text.
      Matcher clock = CLOCK_TIME.matcher(datetime.contains(":") ? "" : element.text());
      blocks(region).addText(" " + datetime + " " + (clock.find() ? clock.group() + " " : ""));
    }
    image(region == BOILERPLATE ? null : Images.background(element), region);
  }

  @SuppressWarnings("ReferenceEquality") // It is the very element that ends, not an equal one.
  void leave(Element element, String tag, Region region, boolean endsRegion) {
    time = element == time ? null : time;
    if (region == BOILERPLATE && !endsRegion) {
      return;
    }
    struck = element == struck ? null : struck;
    BlockScan blocks = blocks(region);
    if (element == preformatted) {
      blocks.addIndentation(indentation);
      indentation = new Indentation();
      preformatted = null;
    }
    if (tag.equals("a")) {
      blocks.endLink(slot);
    }
    if (endsRegion || endsText(element, tag)) {
      blocks.endText(slot);
      slot = slot.leave();
    }
    if (element == form) {
      blocks.inForm = false;
      form = null;
    }
  }

  private void read(Element element, String tag, Region region) {
    switch (tag) {
      case "img" -> image(Images.source(element), region);
      // A player or a frame is content as an image is.
      case "frame", "audio", "video", "source", "embed" -> image(element.attr("src"), region);
      case "object" -> image(element.attr("data"), region);
      case "input" -> button(element, region);
      case "form" -> form(element, region);
      case "pre" -> preformatted = requireNonNullElse(preformatted, element);
      case "i", "span", "svg" -> icon(element, region);
      default -> {}
    }
  }

  /** Some elements are content as a whole, though their markup is not. */
  private void readApart(Element element, String tag, Region around) {
    switch (tag) {
      case "iframe" -> image(element.attr("src"), around);
      case "textarea" -> {
        // A hidden box holds a script's data, and one with an address is for sharing or citing.
        boolean hidden = element.hasAttr("hidden") || element.attr("style").contains("none");
        if (!hidden && !element.text().contains("//")) {
          addAsBlock(element, around);
          Indentation lines = new Indentation();
          lines.add(element.wholeText());
          blocks(around).addIndentation(lines);
        }
      }
      case "aside" -> {
        if (isNamed(element, CALLOUTS)) {
          addAsBlock(element, around);
        }
      }
      case "footer" -> {
        // An article's footer may hold its notes beside its tags. The site's holds small print.
        boolean ofArticle = around == Region.MAIN || Region.isInside(element, "article");
        for (Element part : ofArticle ? element.getAllElements() : List.of(element)) {
          if (isNamed(part, NOTES)) {
            addAsBlock(part, around);
            break;
          }
        }
      }
      default -> {}
    }
  }

  /** One with a time is the page's stamp. */
  private static boolean isNamed(Element element, Pattern name) {
    return element.attributesSize() > 0
        && name.matcher(element.className() + " " + element.id() + " " + element.attr("epub:type"))
            .find()
        && element.selectFirst("time") == null;
  }

  private void addAsBlock(Element element, Region region) {
    if (element.hasText()) {
      blocks(region).addVisible(element.text());
      blocks(region).endText(slot);
      element.stream().forEach(part -> addAddress(part, region));
    }
  }

  /** A link within the page leads back from a note, often to an id that each build makes anew. */
  private void addAddress(Element element, Region region) {
    String href = element.nameIs("a") ? element.attr("href") : "";
    if (!href.isEmpty() && !href.startsWith("#")) {
      blocks(region).addLink(href, "", slot);
    }
    image(element.nameIs("img") ? Images.source(element) : null, region);
  }

  /**
   * What a form for logging in or writing says, its captcha too, is not the page's own. Some
   * frameworks put the whole page into one form, and a shop's may hold the product.
   */
  private void form(Element element, Region region) {
    if (form == null
        && element.selectFirst(TYPED_FIELDS) != null
        && element.selectFirst(PAGE_PARTS) == null) {
      form = element;
      hasForm = true;
      blocks(region).inForm = true;
    }
  }

  private void image(@Nullable String source, Region region) {
    if (source != null && !source.isBlank()) {
      blocks(region).addImage(source.strip(), slot);
    }
  }

  /** A button's label, such as "Sold out", counts as a link's does. */
  private void button(Element input, Region region) {
    String type = input.attr("type");
    if (type.equalsIgnoreCase("submit") || type.equalsIgnoreCase("button")) {
      blocks(region).addLink("", input.attr("value"), slot);
    }
  }

  /** A tick or a cross in a table says as much as a word. */
  private void icon(Element element, Region region) {
    if (element.hasAttr("aria-label")
        && (element.childNodeSize() == 0
            || element.nameIs("svg")
            || element.attr("role").equals("img"))) {
      blocks(region).addText(" " + element.attr("aria-label") + " ");
    }
  }

  private BlockScan blocks(Region region) {
    return region == Region.MAIN ? main : body;
  }

  /** A table's row is one run of text, so that a value stays with its name. */
  private static boolean endsText(Element element, String tag) {
    return switch (tag) {
      case "td", "th", "a", "br" -> false;
      default -> element.isBlock();
    };
  }
}
