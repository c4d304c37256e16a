package dev.sitewalk.result;

import java.util.Locale;

/** Where in a page a link stands. The names are stored. */
public enum Place {
  /** In the page's own content. */
  CONTENT,
  /** In a {@code link} element or a header, where no visitor sees it. */
  HEAD,
  HEADER,
  MENU,
  SIDEBAR,
  FOOTER,
  /** Outside the content, in markup that does not say what it is. */
  TEMPLATE;

  /** Returns the name used in files: {@code content}, {@code head} or {@code navigation}. */
  public String area() {
    return this == CONTENT || this == HEAD ? toString() : "navigation";
  }

  /** Returns a word that can follow "in the". */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
