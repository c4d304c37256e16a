package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.IdPlace;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.Site;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Hashes a page so that its copies under other addresses come out the same. */
final class CopyHash {
  /** With less text than this, links up and down the path are all that a page consists of. */
  private static final int TEXT_OF_AN_ARTICLE = 50;

  private static final Pattern SEPARATOR = Pattern.compile("[?&;]");

  private CopyHash() {}

  /**
   * Returns 0 for a page that has nothing but a title. {@code more} stands for what else tells
   * pages apart, such as their language.
   */
  static long of(PageUrl url, List<Block> blocks, long more) {
    boolean article =
        blocks.stream()
                .filter(block -> block.kind() == Block.Kind.TEXT)
                .mapToInt(block -> block.text().length())
                .sum()
            >= TEXT_OF_AN_ARTICLE;
    String own = url.origin() + ParameterFilter.withoutPathParameters(url.path());
    String folder = url.origin() + Site.asDirectory(url.path());
    Set<String> passedOn = carried(blocks);
    passedOn.addAll(url.parameters());
    long hash = more;
    boolean any = false;
    for (Block block : blocks) {
      String[] parts = split(block.target());
      if (block.kind() == Block.Kind.LINK
          && (parts[0].equals(own) || (article && isAboveOrBelow(parts[0], folder)))) {
        continue;
      }
      long target = parts[0].hashCode();
      for (int i = 1; i < parts.length; i++) {
        if (block.kind() != Block.Kind.LINK
            || !(passedOn.contains(parts[i]) || leadsBack(parts[i], url))) {
          target = Hashes.mix(target, Hashes.of(parts[i]));
        }
      }
      hash += Hashes.mix(Hashes.ofVisible(block.text()), target);
      any |= block.kind() != Block.Kind.TITLE;
    }
    return any ? (hash >>> 33) | 1 : 0;
  }

  /**
   * Returns the parameters that nearly all links have, with one value: they say nothing of a
   * target.
   */
  private static Set<String> carried(List<Block> blocks) {
    Map<String, Integer> counts = new HashMap<>();
    int links = 0;
    for (Block block : blocks) {
      if (block.kind() == Block.Kind.LINK) {
        links++;
        String[] parts = split(block.target());
        for (int i = 1; i < parts.length; i++) {
          counts.merge(parts[i], 1, Integer::sum);
        }
      }
    }
    int all = links;
    counts.values().removeIf(count -> !IdPlace.isCarried(count, all));
    return new HashSet<>(counts.keySet());
  }

  /** Returns an address up to its first parameter, and then each parameter. */
  private static String[] split(String target) {
    return target.indexOf('?') < 0 && target.indexOf(';') < 0
        ? new String[] {target}
        : SEPARATOR.split(target, -1);
  }

  private static boolean isAboveOrBelow(String place, String folder) {
    return !place.isEmpty()
        && (place.startsWith(folder)
            || (folder.startsWith(place)
                && (place.endsWith("/") || folder.charAt(place.length()) == '/')));
  }

  /** Links often pass on the page's address, to come back to. */
  private static boolean leadsBack(String parameter, PageUrl page) {
    return page.path().length() > 1
        && Escapes.decode(parameter).contains(Escapes.decode(page.path()));
  }
}
