package dev.sitewalk.internal.page;

import dev.sitewalk.result.Place;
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
          "nav",
          "navbar",
          "navigation",
          "navheader",
          "navfooter",
          "main-nav",
          "main-menu",
          "breadcrumb",
          "breadcrumbs",
          "sidebar",
          "header",
          "site-header",
          "masthead",
          "footer",
          "site-footer",
          "page-footer",
          "colophon");

  /** Returns the region of an element whose parent is in this one. */
  Region enter(Element element, String tag) {
    switch (tag) {
      case "main" -> {
        return MAIN;
      }
      case "body" -> {
        return BODY;
      }
      case "nav", "footer", "script", "style", "noscript", "textarea", "iframe" -> {
        return BOILERPLATE;
      }
      case "aside" -> {
        // Footnotes are asides too, and say so in their role.
        return element.attr("role").contains("note") ? this : BOILERPLATE;
      }
      case "header" -> {
        return this == BODY && !isInside(element, "article") && !isInside(element, "section")
            ? BOILERPLATE
            : this;
      }
      case "div", "section", "article", "ul", "table", "td", "p", "form" -> {
        return element.attributesSize() == 0 ? this : byAttributes(element);
      }
      default -> {
        return this;
      }
    }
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

  /**
   * Wikis and documentation themes put a "last updated" line inside main, and a deploy rewrites it.
   */
  private static boolean isDateStamp(String classes) {
    return classes.equals("docInfo")
        || (classes.contains("last")
            && (classes.contains("last-updated")
                || classes.contains("last-modified")
                || classes.contains("lastmod")));
  }

  private static boolean hasFurnitureName(String classes) {
    for (String name : StringUtils.split(classes)) {
      if (FURNITURE_NAMES.contains(name)) {
        return true;
      }
    }
    return false;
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
    return this == BODY
            && (FURNITURE_NAMES.contains(attributes.get("id")) || hasFurnitureName(classes))
        ? BOILERPLATE
        : this;
  }
}
