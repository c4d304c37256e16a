package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.page.Block;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Where in its markup a "not found" page differs from one answer to the next. */
final class Variation {
  /**
   * Where links or images differ, all of them are passed over; two answers may share some by
   * chance.
   */
  private final Set<Integer> shuffledSlots = new HashSet<>();

  /** Where each of those links has a text of its own, as a teaser has. */
  private final Set<Integer> teaserSlots = new HashSet<>();

  private final Map<Integer, Integer> texts = new HashMap<>();

  Variation(List<Block> blocks, Predicate<Block> stays) {
    for (Block block : blocks) {
      if (!stays.test(block)) {
        if (block.address().isEmpty()) {
          texts.merge(block.slot(), 1, Integer::sum);
        } else {
          shuffledSlots.add(block.slot());
        }
      }
    }
    findTeasers(blocks);
  }

  private void findTeasers(List<Block> blocks) {
    Map<Integer, Integer> linksBefore = new HashMap<>();
    Set<Integer> prose = new HashSet<>();
    int links = 0;
    for (Block block : blocks) {
      if (block.kind() == Block.Kind.LINK && shuffledSlots.contains(block.slot())) {
        links++;
      } else if (block.kind() == Block.Kind.TEXT && texts.containsKey(block.slot())) {
        Integer atLastText = linksBefore.put(block.slot(), links);
        if (atLastText != null) {
          (atLastText == links ? prose : teaserSlots).add(block.slot());
        }
      }
    }
    teaserSlots.removeAll(prose);
  }

  /** A suggestion's price, date or teaser goes with its link. */
  boolean isSuggestion(Block block) {
    return block.address().isEmpty()
        ? texts.containsKey(block.slot())
            && (shuffledSlots.contains(block.slot()) || teaserSlots.contains(block.slot()))
        : shuffledSlots.contains(block.slot());
  }

  /** Returns whether this has suggested links, and no other text than the given one has. */
  boolean addsOnlySuggestionsTo(Variation other, List<Block> blocks) {
    return blocks.stream().anyMatch(block -> block.kind() == Block.Kind.LINK && isSuggestion(block))
        && blocks.stream()
            .filter(block -> block.address().isEmpty() && !isSuggestion(block))
            .map(Block::slot)
            .allMatch(slot -> !texts.containsKey(slot) || other.texts.containsKey(slot));
  }

  /** Returns how many texts differ in each slot, in a map that the caller may change. */
  Map<Integer, Integer> texts() {
    return new HashMap<>(texts);
  }
}
