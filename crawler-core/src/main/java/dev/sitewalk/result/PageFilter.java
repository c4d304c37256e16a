package dev.sitewalk.result;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which of a run's URLs are wanted.
 *
 * @param listed whether listed URLs are
 * @param reasons those of the wanted URLs that are not listed
 * @param change null for any, or none
 * @param search text that the address or the title must hold, in any letter case
 */
public record PageFilter(
    boolean listed, Set<Reason> reasons, @Nullable Change change, String search) {
  /** Every URL met. */
  public static final PageFilter ALL = new PageFilter(true, EnumSet.allOf(Reason.class), null, "");

  /** The URLs in the sitemap. */
  public static final PageFilter LISTED = new PageFilter(true, Set.of(), null, "");

  /** Copies the set. */
  public PageFilter {
    reasons = Set.copyOf(reasons);
  }

  /** Returns a filter for the URLs that these reasons keep out. */
  public static PageFilter leftOut(Set<Reason> reasons) {
    return new PageFilter(false, reasons, null, "");
  }

  /** Narrows this filter to one kind of change. */
  public PageFilter withChange(Change change) {
    return new PageFilter(listed, reasons, change, search);
  }

  /**
   * Narrows this filter to addresses and titles that hold some text. Past 100,000 URLs, titles
   * count only if no address has it.
   */
  public PageFilter withSearch(String search) {
    return new PageFilter(listed, reasons, change, search);
  }
}
