package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.IdPlace;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Hashes a page so that its copies under other addresses come out the same. */
final class Identity {
  private static final Pattern SEPARATOR = Pattern.compile("[?&;]");

  private Identity() {}

  /**
   * Returns 0 for a page that has nothing but a title.
   *
   * @param more a hash of what else tells pages apart, such as their language
   */
  static long of(PageUrl url, List<Block> blocks, long more) {
    List<List<String>> parameters = blocks.stream().map(Identity::parameters).toList();
    Map<String, Integer> names = new HashMap<>();
    parameters.forEach(
        pairs -> pairs.forEach(pair -> names.merge(ParameterFilter.nameOf(pair), 1, Integer::sum)));
    int links = (int) blocks.stream().filter(block -> block.kind() == Block.Kind.LINK).count();
    long hash = more;
    boolean any = false;
    for (int at = 0; at < blocks.size(); at++) {
      Block block = blocks.get(at);
      long address = Hashes.of(block.kind() == Block.Kind.LINK ? path(block) : block.target());
      for (String pair : parameters.get(at)) {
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

  private static List<String> parameters(Block block) {
    String target = block.target();
    int end =
        block.kind() != Block.Kind.LINK || block.address().startsWith("#")
            ? target.length()
            : endOfPath(target);
    return end == target.length()
        ? List.of()
        : SEPARATOR.splitAsStream(target.substring(end)).filter(pair -> !pair.isEmpty()).toList();
  }

  private static int endOfPath(String address) {
    for (int at = 0; at < address.length(); at++) {
      char c = address.charAt(at);
      if (c == '?' || c == ';' || c == '#') {
        return at;
      }
    }
    return address.length();
  }

  private static boolean leadsBack(String pair, PageUrl page) {
    return page.path().length() > 1
        && Escapes.decode(Escapes.normalise(pair)).contains(Escapes.decode(page.path()));
  }
}
