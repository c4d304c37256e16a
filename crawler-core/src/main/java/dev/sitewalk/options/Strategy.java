package dev.sitewalk.options;

import java.util.Locale;

/** The built-in crawl orders. */
public enum Strategy {
  /** Breadth-first: every page one click away, then every page two clicks away, and so on. */
  BFS,
  /** Depth-first: a page's first link, and all that it leads to, before its second. */
  DFS,
  /** Breadth-first for two clicks or half of the page budget, then depth-first. */
  HYBRID,
  /** The page of highest estimated importance next. */
  BEST_FIRST;

  /** Returns the name used on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
