package dev.sitewalk.result;

import java.util.List;

/**
 * A folder of the site.
 *
 * @param pages the listed pages under it
 * @param children its largest subfolders
 */
public record Section(String name, int pages, List<Section> children) {
  /** Returns the pages that are directly in it, or in subfolders too small to be shown. */
  public int otherPages() {
    return pages - children.stream().mapToInt(Section::pages).sum();
  }
}
