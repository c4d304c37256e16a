package dev.sitewalk.internal.check;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.PageLinks;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whether the part of a page that a link's fragment names is there. */
final class Anchors {
  private static final int CACHED_IDS = 500_000;

  /** Browsers know these by themselves, and scripts use the others as routes or settings. */
  private static final Pattern NO_ID = Pattern.compile("(?is)|top|[!/].*|.*(=|:~:).*");

  private final Listing listing;
  private final Cache<Integer, List<Integer>> idsByPage =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_IDS)
          .<Integer, List<Integer>>weigher((page, ids) -> 10 + ids.size())
          .executor(Runnable::run)
          .build();

  Anchors(Listing listing) {
    this.listing = listing;
  }

  /** Returns the link's address with its fragment if that is missing, else null. */
  @Nullable String missing(PageLinks.To link) {
    String href = link.anchor().href().strip();
    int hash = href.indexOf('#');
    if (hash < 0 || NO_ID.matcher(href).region(hash + 1, href.length()).matches()) {
      return null;
    }
    String fragment = href.substring(hash + 1);
    Verdicts verdicts = listing.verdicts();
    List<Integer> ids = idsByPage.get(verdicts.destination(link.target()), this::idsOf);
    boolean found =
        ids.isEmpty()
            || Collections.binarySearch(ids, fragment.hashCode()) >= 0
            || Collections.binarySearch(ids, Escapes.decode(Escapes.normalise(fragment)).hashCode())
                >= 0;
    return found
        ? null
        : listing.address(link.target()) + "#" + Words.cut(Escapes.normalise(fragment), 500);
  }

  /** Returns none for a page whose ids are not known, as with a PDF or one that a script fills. */
  private List<Integer> idsOf(int page) {
    if (page == 0 || !listing.verdicts().has(page, Mark.FETCHED)) {
      return List.of();
    }
    Row row = listing.store().row(page);
    Content content = row.content();
    if (content == null || content.outline() == 0 || content.facts().awaitsScript()) {
      return List.of();
    }
    List<Integer> ids = listing.store().outline(row).fragments();
    return ids.isEmpty() ? List.of("".hashCode()) : ids;
  }
}
