package dev.sitewalk.internal.page;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What further loads of one page show: which of its blocks stay, and in which slots the others
 * stand, such as a clock, a quotation or suggestions.
 *
 * @param reworded whether the loads differ in more than numbers
 */
public record PageTemplate(
    ParsedPage page, Set<Block> varying, Set<Integer> varyingSlots, boolean reworded) {
  /** Takes one load for all that the address ever gets. */
  public static PageTemplate of(ParsedPage page) {
    return new PageTemplate(page, Set.of(), Set.of(), false);
  }

  /** Returns what is known after another load. */
  public PageTemplate with(ParsedPage load) {
    PageDiff diff = PageDiff.of(page, load);
    Set<Block> blocks = new HashSet<>(varying);
    blocks.addAll(diff.lost());
    blocks.addAll(diff.renumbered());
    Set<Integer> slots = new HashSet<>(varyingSlots);
    slots.addAll(diff.slots());
    return new PageTemplate(page, blocks, slots, reworded || !diff.isSameButForNumbers());
  }

  public boolean isSteady() {
    return varyingSlots.isEmpty();
  }

  /** Returns the blocks that every load had. */
  public List<Block> steady() {
    return page.blocks().stream().filter(block -> !varying.contains(block)).toList();
  }

  /** Returns the page with those blocks alone. */
  public ParsedPage steadyPart() {
    return page.withBlocks(steady());
  }

  /** Returns whether a comparison of this page with another shows only what loads differ in too. */
  public boolean explains(PageDiff diff) {
    return Stream.concat(diff.lost().stream(), diff.renumbered().stream())
            .allMatch(varying::contains)
        && diff.gained().stream().allMatch(block -> varyingSlots.contains(block.slot()));
  }
}
