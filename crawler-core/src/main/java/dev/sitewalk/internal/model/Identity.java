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
  private final List<Link> queries = new ArrayList<>();
  private final Map<String, Integer> names = new HashMap<>();
  private long hash;
  private int links;
  private boolean any;

  /** A link's parameters, and a hash of the rest of it. */
  record Link(long hash, List<String> pairs) {}

  Identity(PageUrl url) {
    this.url = url;
  }

  /** {@code text} is a hash of the block's text. */
  void add(Block block, long text) {
    any |= block.kind() != Part.Kind.TITLE;
    if (block.kind() != Part.Kind.LINK) {
      hash += Hashes.mix(text, Hashes.of(block.target().resolved()));
      return;
    }
    links++;
    Link link = linkTo(block.target());
    long labelled = Hashes.mix(text, link.hash);
    hash += labelled;
    if (!link.pairs.isEmpty()) {
      queries.add(new Link(labelled, link.pairs));
      link.pairs.forEach(pair -> names.merge(ParameterFilter.nameOf(pair), 1, Integer::sum));
    }
  }

  /** A relative link counts as it is written, since it leads elsewhere from a copy. */
  private static Link linkTo(LinkTarget address) {
    if (address.link == null) {
      String target = address.written.isEmpty() ? "" : address.resolved();
      String path = LinkTarget.withoutParameters(target);
      String place =
          address.written.startsWith("/") ? path : LinkTarget.withoutParameters(address.written);
      List<String> pairs = List.of(StringUtils.split(target.substring(path.length()), "?&;"));
      address.link = new Link(Hashes.of(place), pairs);
    }
    return address.link;
  }

  /** Returns 0 for a page that has nothing but a title. */
  long finish(long distinction) {
    String path = Escapes.decode(url.path());
    for (Link query : queries) {
      for (String pair : query.pairs) {
        // Skip parameters that nearly all links carry (?sid=…) or that name this page
        // (?return=/tea). They differ between copies.
        if (!IdPlace.isCarried(names.getOrDefault(ParameterFilter.nameOf(pair), 0), links)
            && (path.length() == 1 || !Escapes.decode(Escapes.normalise(pair)).contains(path))) {
          hash += Hashes.mix(query.hash, Hashes.of(pair));
        }
      }
    }
    return any ? ((hash + distinction) >>> 8) | 1 : 0;
  }
}
