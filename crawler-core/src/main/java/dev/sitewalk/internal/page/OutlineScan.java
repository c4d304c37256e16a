package dev.sitewalk.internal.page;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.Place;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Gathers a page's {@link Outline} during the scan of its document. */
final class OutlineScan {
  private static final int MAX_TEXT = 300;
  private static final int MAX_PICTURES = 5000;
  private static final int MAX_FRAGMENTS = 500_000;

  private final Set<Written> links = new LinkedHashSet<>(128);
  private final Set<Written> pictures = new LinkedHashSet<>();
  private final Set<Integer> fragments = new HashSet<>();
  private final StringBuilder text = new StringBuilder();
  private final Map<Element, Place> furniture = new WeakHashMap<>();
  private @Nullable Written open;

  /** Whether a region is content is known only at the page's end. */
  private record Written(String address, String text, String rel, Region region, Place furniture) {
    Written withText(String other) {
      return new Written(address, other, rel, region, furniture);
    }

    Place place(Region content) {
      return region == content && furniture != Place.HEAD ? Place.CONTENT : furniture;
    }
  }

  /** {@code regionStart} is the element at which the region began. */
  void enter(Element element, String tag, Region region, @Nullable Element regionStart) {
    if (fragments.size() < MAX_FRAGMENTS && element.attributesSize() > 0) {
      fragments.add(element.id().hashCode());
      fragments.add(tag.equals("a") ? element.attr("name").hashCode() : 0);
    }
    switch (tag) {
      case "a" -> {
        endLink();
        open = written(element, element.attr("href"), "aria-label", region, regionStart);
      }
      case "area" -> add(written(element, element.attr("href"), "alt", region, regionStart));
      case "frame", "iframe" ->
          add(written(element, element.attr("src"), "title", region, regionStart));
      case "link" -> headLink(element);
      case "img" -> picture(element, region, regionStart);
      default -> addText(tag.equals("br") || element.isBlock() ? " " : "");
    }
  }

  void addText(String run) {
    if (open != null && text.length() < 100 * MAX_TEXT) {
      text.append(run);
    }
  }

  void endLink() {
    if (open != null) {
      String words = tidy(text.toString());
      add(words.isEmpty() ? open : open.withText(words));
    }
    open = null;
    text.setLength(0);
  }

  Outline finish(List<Link> resolved, Hrefs hrefs, Resolver resolver, Region content, PageUrl url) {
    endLink();
    Map<String, Integer> places = new HashMap<>(Map.of(url.toString(), Outline.Anchor.SELF));
    for (int i = 0; i < resolved.size(); i++) {
      if (!resolved.get(i).kind().costsNoClick()) {
        places.put(resolved.get(i).target().toString(), i);
      }
    }
    List<Outline.Anchor> anchors = new ArrayList<>(links.size());
    for (Written link : links) {
      Integer place = places.get(hrefs.targetOf(link.address()));
      if (place != null) {
        anchors.add(
            new Outline.Anchor(
                place, link.address(), link.text(), link.rel(), link.place(content)));
      }
    }
    return new Outline(
        anchors,
        pictures.stream()
            .map(
                each ->
                    new Outline.Picture(
                        resolver.asset(each.address()),
                        each.address(),
                        each.text(),
                        each.place(content)))
            .filter(picture -> !picture.url().isEmpty())
            .toList(),
        fragments.stream().sorted().toList());
  }

  private void headLink(Element element) {
    String href = element.attr("href");
    if (LinkHeader.of(element).leadsToPage()) {
      add(new Written(href, "", tidy(element.attr("rel")), Region.BOILERPLATE, Place.HEAD));
    }
  }

  private void picture(Element element, Region region, @Nullable Element regionStart) {
    Written image =
        written(
            element, requireNonNullElse(Images.source(element), ""), "alt", region, regionStart);
    if (!image.address().isEmpty() && pictures.size() < MAX_PICTURES) {
      pictures.add(image);
    }
    if (open != null && open.text().isEmpty()) {
      open = open.withText(image.text());
    }
  }

  /** Past the limit, a target is still known from the page's links, though not its words. */
  private void add(Written link) {
    if (!link.address().isEmpty() && links.size() < Hrefs.MAX_LINKS) {
      links.add(link);
    }
  }

  private Written written(
      Element element, String address, String label, Region region, @Nullable Element regionStart) {
    return new Written(
        address,
        tidy(element.attr(label)),
        tidy(element.attr("rel")),
        region,
        region == Region.BOILERPLATE && regionStart != null
            ? furniture.computeIfAbsent(regionStart, Region::furniture)
            : Place.TEMPLATE);
  }

  private static String tidy(String text) {
    return text.isEmpty()
        ? ""
        : Words.cut(isTidy(text) ? text : StringUtils.normalizeSpace(text), MAX_TEXT);
  }

  private static boolean isTidy(String text) {
    char before = ' ';
    for (int at = 0; at < text.length(); before = text.charAt(at++)) {
      char c = text.charAt(at);
      if (c < ' ' || c > '~' || (c == ' ' && before == ' ')) {
        return false;
      }
    }
    return before != ' ';
  }
}
