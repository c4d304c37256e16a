package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.IdPlace;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** Hashes a page so that its copies under other addresses come out the same. */
final class Identity {
  private static final String SEPARATORS = "?&;";

  private Identity() {}

  /**
   * Returns 0 for a page that has nothing but a title.
   *
   * @param more a hash of what else tells pages apart, such as their language
   */
  static long of(PageUrl url, List<Block> blocks, long more) {
    Map<String, Integer> names = new HashMap<>();
    int links = 0;
    for (Block block : blocks) {
      if (block.kind() == Block.Kind.LINK) {
        links++;
        for (StringTokenizer each = parameters(block); each.hasMoreTokens(); ) {
          names.merge(ParameterFilter.nameOf(each.nextToken()), 1, Integer::sum);
        }
      }
    }
    long hash = more;
    boolean any = false;
    for (Block block : blocks) {
      long address = Hashes.of(block.kind() == Block.Kind.LINK ? path(block) : block.target());
      for (var each = parameters(block);
          block.kind() == Block.Kind.LINK && each.hasMoreTokens(); ) {
        String pair = each.nextToken();
        // A parameter that nearly all links have, or that names this page, marks the way taken.
        if (!IdPlace.isCarried(names.getOrDefault(ParameterFilter.nameOf(pair), 0), links)
            && !leadsBack(pair, url)) {
          address += Hashes.of(pair);
        }
      }
      hash += Hashes.mix(Hashes.ofVisible(block.text()), address);
      any |= block.kind() != Block.Kind.TITLE;
    }
    return any ? (hash >>> 8) | 1 : 0;
  }

  /** A relative link counts as it is written, since it leads elsewhere from a copy. */
  private static String path(Block link) {
    String address = link.address().startsWith("/") ? link.target() : link.address();
    return address.substring(0, endOfPath(address));
  }

  private static StringTokenizer parameters(Block link) {
    String target = link.target();
    return new StringTokenizer(
        link.address().startsWith("#") ? "" : target.substring(endOfPath(target)), SEPARATORS);
  }

  private static int endOfPath(String address) {
    int at = 0;
    while (at < address.length() && "?;#".indexOf(address.charAt(at)) < 0) {
      at++;
    }
    return at;
  }

  private static boolean leadsBack(String pair, PageUrl page) {
    return page.path().length() > 1
        && Escapes.decode(Escapes.normalise(pair)).contains(Escapes.decode(page.path()));
  }
}
