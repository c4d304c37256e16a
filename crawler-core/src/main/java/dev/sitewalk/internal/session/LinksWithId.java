package dev.sitewalk.internal.session;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.url.IdPlace;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The links of one page that have something like an id in one place.
 *
 * @param onAll whether nearly all of the page's links have it, with one value
 */
public record LinksWithId(IdPlace place, List<PageUrl> links, boolean onAll) {
  /** Finds them among the links that a page, or its redirect, leads on with. */
  static List<LinksWithId> among(PageUrl page, List<PageUrl> links, Scope scope) {
    Map<IdPlace, List<PageUrl>> byPlace = new LinkedHashMap<>();
    Map<IdPlace, String> own = IdPlace.in(page);
    for (PageUrl link : links) {
      for (Map.Entry<IdPlace, String> id : IdPlace.in(link).entrySet()) {
        IdPlace place = id.getKey();
        if (!scope.site().parameters().keeps(place.name())
            && !id.getValue().equals(own.get(place))) {
          byPlace.computeIfAbsent(place, key -> new ArrayList<>()).add(link);
        }
      }
    }
    List<LinksWithId> found = new ArrayList<>();
    byPlace.forEach(
        (place, all) -> {
          // A value on nearly every link may be as plain as a counter.
          boolean onAll =
              IdPlace.isCarried(all.size(), links.size())
                  && all.stream().map(place::valueIn).distinct().count() == 1;
          all.removeIf(link -> !onAll && !IdPlace.looksLikeId(requireNonNull(place.valueIn(link))));
          all.removeIf(link -> scope.refusal(link) != null);
          if (!all.isEmpty()) {
            found.add(new LinksWithId(place, all, onAll));
          }
        });
    return found;
  }

  String value() {
    return requireNonNull(place.valueIn(links.get(0)));
  }

  /** A server that ties its id to the visitor's address gives the same one on every load. */
  boolean mayHoldLastingId() {
    return onAll && IdPlace.looksLikeId(value());
  }

  /** The first and the last, since one page may ignore a parameter that chooses another. */
  List<PageUrl> samples() {
    return Stream.of(links.get(0), links.get(links.size() - 1)).distinct().toList();
  }
}
