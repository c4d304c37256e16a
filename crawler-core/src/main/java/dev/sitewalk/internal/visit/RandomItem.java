package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.page.Block;
import dev.sitewalk.internal.page.Gist;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.page.Part;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a page shows another of on every load, as "a random proverb" or "a random photo" does. */
enum RandomItem {
  /** Its title and most of its words. */
  PAGE,
  /** Most of its words. */
  TEXT,
  /** Its only picture. Several would be suggestions. */
  PICTURE;

  /** Returns null if two loads of one address show the same item. */
  static @Nullable RandomItem between(ParsedPage first, ParsedPage second) {
    if (differsInMostWords(first, second)) {
      return PAGE.differs(first, second) ? PAGE : TEXT;
    }
    return pictures(first).size() == 1 && PICTURE.differs(first, second) ? PICTURE : null;
  }

  boolean differs(ParsedPage one, ParsedPage other) {
    return switch (this) {
      case PAGE -> title(one) != title(other) && differsInMostWords(one, other);
      case TEXT ->
          one.facts().fingerprint().gist().loose() != other.facts().fingerprint().gist().loose();
      case PICTURE -> !pictures(one).equals(pictures(other));
    };
  }

  /** Other numbers, such as how long a page took to make, are no other words. */
  private static boolean differsInMostWords(ParsedPage first, ParsedPage second) {
    Set<Long> again =
        second.blocks().stream().map(block -> Gist.loose(block.text())).collect(Collectors.toSet());
    return first.blocks().stream()
            .filter(block -> block.kind() == Block.Kind.TEXT)
            .mapToInt(
                block ->
                    (again.contains(Gist.loose(block.text())) ? -1 : 1)
                        * block.text().strip().length())
            .sum()
        > 0;
  }

  private static long title(ParsedPage page) {
    return Gist.loose(String.valueOf(page.facts().title()));
  }

  /** As parts, they are free of tokens and cache busters. */
  private static Set<Integer> pictures(ParsedPage page) {
    return page.parts().list().stream()
        .filter(part -> part.kind() == Part.Kind.IMAGE)
        .map(Part::value)
        .collect(Collectors.toSet());
  }
}
