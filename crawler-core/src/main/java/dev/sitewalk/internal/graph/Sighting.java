package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.page.OwnText;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page beside those that were met before it: all that the {@link TrapRule}s go by.
 *
 * @param parent the page that led here
 * @param copyOf the first page with the same title, text and images, if there is one
 * @param parentIsCopy whether the parent has those too
 * @param sameOwnTextAs an earlier page that has the same {@link OwnText}, if there is one
 * @param byChance whether that text may just have come round again, as figures and menus do
 * @param otherDates whether it states other dates than that page does
 * @param knownBlocks whether each piece of its own text has been seen
 * @param newValues whether it states figures or dates that no earlier page does
 * @param sameAsParentButForNumbers whether it differs from its parent in numbers alone
 * @param combination whether its path only combines what other paths have, in other places
 * @param newItems whether it links to a page that no earlier page of its series does
 * @param seriesHadText whether the series that it goes on with had pages with text of their own
 */
record Sighting(
    PageUrl url,
    PageUrl parent,
    @Nullable Family parentFamily,
    OwnText own,
    @Nullable PageUrl copyOf,
    boolean parentIsCopy,
    @Nullable PageUrl sameOwnTextAs,
    boolean byChance,
    boolean otherDates,
    boolean knownBlocks,
    boolean newValues,
    boolean sameAsParentButForNumbers,
    boolean combination,
    boolean newItems,
    boolean seriesHadText) {
  boolean hasNoOwnText() {
    return !newValues && (sameOwnTextAs != null || knownBlocks);
  }

  /** Returns whether an earlier page surely says all that this one does, dates aside. */
  boolean repeatsOwnText() {
    return sameOwnTextAs != null && !byChance;
  }

  /** Returns whether its address differs from its parent's in numbers alone. */
  boolean isNextInSeries() {
    return UrlShape.numberless(url).equals(UrlShape.numberless(parent));
  }

  List<PageUrl> originals() {
    return copyOf == null ? List.of() : parentIsCopy ? List.of(copyOf, parent) : List.of(copyOf);
  }
}
