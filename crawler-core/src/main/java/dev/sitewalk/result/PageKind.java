package dev.sitewalk.result;

import java.util.Locale;

/**
 * The URLs of a site that share a pattern, and what became of them. Software makes a site from a
 * few templates, so they all play the same part.
 *
 * @param pattern a path and query with {@code *} for what differs, such as {@code /print.php?id=*}
 * @param example one of the URLs, a listed one if there is any
 * @param met how many of the URLs the run met
 * @param fetched how many of those it asked for
 * @param listed how many of those are in the sitemap
 */
public record PageKind(
    String pattern, String example, int met, int fetched, int listed, Decision decision) {
  /** What became of most of a kind's URLs. The names are stored. */
  public enum Decision {
    /** They are pages. */
    LISTED,
    /** Some are pages, and the others are left out. */
    PARTLY_LISTED,
    /** They are identical to listed pages. */
    DUPLICATE,
    /** They add nothing to other pages. */
    VIEW,
    /** They add nothing, and lead to ever more of their kind. */
    TRAP,
    /** They are left out for another reason, such as a redirect or {@code noindex}. */
    LEFT_OUT;

    /** Returns the name used in files, such as {@code partly-listed}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
