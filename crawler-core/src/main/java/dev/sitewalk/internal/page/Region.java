package dev.sitewalk.internal.page;

import dev.sitewalk.result.Place;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Attributes;
import org.jsoup.nodes.Element;

/** Where in a page something stands. */
enum Region {
  /** In {@code main}. */
  MAIN,
  /** In the body, outside {@code main}; this is the content of a page that has no {@code main}. */
  BODY,
  /** In the head, navigation, a footer or the like, which is never content. */
  BOILERPLATE;

  private static final Set<String> FURNITURE_ROLES =
      Set.of("navigation", "contentinfo", "banner", "complementary", "search");
  private static final Set<String> FURNITURE_NAMES =
      Set.of(
          ("nav navbar navigation navheader navfooter main-nav main-menu breadcrumb breadcrumbs "
                  + "sidebar header site-header masthead footer site-footer page-footer colophon")
              .split(" "));

  /** Returns the region of an element whose parent is in this one. */
  Region enter(Element element, String tag) {
    return switch (tag) {
      case "main" -> MAIN;
      case "body" -> BODY;
      case "nav", "footer", "script", "style", "noscript", "textarea", "iframe" -> BOILERPLATE;
      // Footnotes are asides too, and say so in their role.
      case "aside" -> element.attr("role").contains("note") ? this : BOILERPLATE;
      case "header" ->
          this != BODY || isInside(element, "article") || isInside(element, "section")
              ? this
              : BOILERPLATE;
      case "div", "section", "article", "ul", "table", "td", "p", "form" ->
          element.attributesSize() == 0 ? this : byAttributes(element);
      default -> this;
    };
  }

  /** Says what an element that begins boilerplate is. */
  static Place furniture(Element start) {
    String names =
        String.join(" ", start.normalName(), start.attr("role"), start.id(), start.className());
    if (names.contains("foot") || names.contains("contentinfo") || names.contains("colophon")) {
      return Place.FOOTER;
    }
    if (names.contains("side") || names.contains("complementary")) {
      return Place.SIDEBAR;
    }
    if (names.contains("head") || names.contains("banner")) {
      return Place.HEADER;
    }
    return names.contains("nav") || names.contains("menu") || names.contains("breadcrumb")
        ? Place.MENU
        : Place.TEMPLATE;
  }

  /** Faster than jsoup's {@code closest}, which parses a query on every call. */
  static boolean isInside(Element element, String tag) {
    Element ancestor = element.parent();
    while (ancestor != null && !ancestor.nameIs(tag)) {
      ancestor = ancestor.parent();
    }
    return ancestor != null;
  }

  /** Wikis and documentation put a "last updated" line inside main, and a deploy rewrites it. */
  private static boolean isDateStamp(String classes) {
    return classes.equals("docInfo")
        || (classes.contains("last")
            && (classes.contains("last-updated")
                || classes.contains("last-modified")
                || classes.contains("lastmod")));
  }

  private Region byAttributes(Element element) {
    // Unlike attr, this minds letter case, which the parser has evened out. It is twice as fast.
    Attributes attributes = element.attributes();
    String role = attributes.get("role");
    // A page that is too large to be rearranged still has its streamed parts at its end.
    if (role.equals("main") || StreamedContent.isPart(element)) {
      return MAIN;
    }
    String classes = attributes.get("class");
    if (FURNITURE_ROLES.contains(role) || isDateStamp(classes)) {
      return BOILERPLATE;
    }
    // Older markup has only its names to say what an element is. They are not trusted inside main.
    return this == BODY && (isFurniture(attributes.get("id")) || isFurniture(classes))
        ? BOILERPLATE
        : this;
  }

  private static boolean isFurniture(String names) {
    return !Collections.disjoint(FURNITURE_NAMES, Arrays.asList(StringUtils.split(names)));
  }
}
