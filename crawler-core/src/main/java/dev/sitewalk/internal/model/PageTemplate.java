package dev.sitewalk.internal.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What further loads of one page show: which of its blocks stay, and in which slots the others
 * stand, such as a clock, a quotation or suggestions.
 *
 * @param steady the page with the blocks that every load had
 * @param reworded whether the loads differ in more than numbers
 */
public record PageTemplate(
    PageContent page, PageContent steady, Set<Integer> varyingSlots, boolean reworded) {
  /** Starts from one load, and assumes that nothing in it varies. */
  public static PageTemplate of(PageContent page) {
    return new PageTemplate(page, page, Set.of(), false);
  }

  /** Returns what is known after another load. */
  public PageTemplate with(PageContent load) {
    PageDiff diff = new PageDiff(page.lang());
    Difference changes = diff.between(page, load);
    Set<Part> gone = Set.copyOf(changes.removed());
    List<Block> kept = new ArrayList<>(steady.blocks());
    kept.removeIf(block -> diff.partsOf(block, page.url()).stream().anyMatch(gone::contains));
    Set<Integer> slots = new HashSet<>(varyingSlots);
    changes.all().map(Part::slot).forEach(slots::add);
    PageContent rest = new PageContent(page.site(), page.url(), page.lang(), kept);
    return new PageTemplate(page, rest, slots, reworded || !changes.isOnlyNumbers());
  }

  public boolean isSteady() {
    return varyingSlots.isEmpty();
  }

  /** Returns whether another page differs from this one only where its loads differ too. */
  public boolean explains(PageDiff diff, PageContent other) {
    Difference changes = diff.between(steady, other);
    return changes.removed().isEmpty()
        && changes.added().stream().allMatch(part -> varyingSlots.contains(part.slot()));
  }
}
