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
  PICTURE,
  /** Some of its links, where a category's page would keep them. */
  LINKS;

  /** Returns null if two loads of one address show the same item. */
  static @Nullable RandomItem between(ParsedPage first, ParsedPage second) {
    if (differsInMostWords(first, second)) {
      return title(first) != title(second) ? PAGE : TEXT;
    }
    if (partsOf(first, Part.Kind.IMAGE).size() == 1 && PICTURE.differs(first, second)) {
      return PICTURE;
    }
    return LINKS.differs(first, second) ? LINKS : null;
  }

  /** Beside a message, a picture is an illustration and links are suggestions. */
  boolean mayAdornAMessage() {
    return this == PICTURE || this == LINKS;
  }

  boolean differs(ParsedPage one, ParsedPage other) {
    return switch (this) {
      case PAGE -> title(one) != title(other) && differsInMostWords(one, other);
      case TEXT ->
          one.facts().fingerprint().gist().loose() != other.facts().fingerprint().gist().loose();
      case PICTURE -> !partsOf(one, Part.Kind.IMAGE).equals(partsOf(other, Part.Kind.IMAGE));
      case LINKS -> !partsOf(one, Part.Kind.LINK).equals(partsOf(other, Part.Kind.LINK));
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
  private static Set<Integer> partsOf(ParsedPage page, Part.Kind kind) {
    return page.parts().list().stream()
        .filter(part -> part.kind() == kind)
        .map(Part::value)
        .collect(Collectors.toSet());
  }
}
