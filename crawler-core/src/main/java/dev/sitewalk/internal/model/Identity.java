package dev.sitewalk.internal.model;

import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.IdPlace;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Hashes a page so that its copies under other addresses come out the same. */
final class Identity {
  private final PageUrl url;
  private final List<Query> queries = new ArrayList<>();
  private final Map<String, Integer> names = new HashMap<>();
  private long hash;
  private int links;
  private boolean any;

  /** A link's parameters, and a hash of the rest of it. */
  private record Query(long link, List<String> pairs) {}

  Identity(PageUrl url) {
    this.url = url;
  }

  /** {@code text} is a hash of the block's text. */
  void add(Block block, long text) {
    any |= block.kind() != Part.Kind.TITLE;
    if (block.kind() != Part.Kind.LINK) {
      hash += Hashes.mix(text, Hashes.of(block.target()));
      return;
    }
    links++;
    // A relative link counts as it is written, since it leads elsewhere from a copy.
    String address = block.address().startsWith("/") ? block.target() : block.address();
    long link = Hashes.mix(text, Hashes.of(address.substring(0, Block.endOfPath(address))));
    String query = block.target().substring(Block.endOfPath(block.target()));
    hash += link;
    if (!query.isEmpty() && !block.address().startsWith("#")) {
      List<String> pairs = List.of(StringUtils.split(query, "?&;"));
      queries.add(new Query(link, pairs));
      pairs.forEach(pair -> names.merge(ParameterFilter.nameOf(pair), 1, Integer::sum));
    }
  }

  /** Returns 0 for a page that has nothing but a title. */
  long finish(long distinction) {
    String path = Escapes.decode(url.path());
    for (Query query : queries) {
      for (String pair : query.pairs) {
        // Skip parameters that nearly all links carry (?sid=…) or that name this page
        // (?return=/tea). They differ between copies.
        if (!IdPlace.isCarried(names.getOrDefault(ParameterFilter.nameOf(pair), 0), links)
            && (path.length() == 1 || !Escapes.decode(Escapes.normalise(pair)).contains(path))) {
          hash += Hashes.mix(query.link, Hashes.of(pair));
        }
      }
    }
    return any ? ((hash + distinction) >>> 8) | 1 : 0;
  }
}
