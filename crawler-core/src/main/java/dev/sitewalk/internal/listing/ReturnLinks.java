package dev.sitewalk.internal.listing;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sitewalk.internal.page.Extras;
import dev.sitewalk.internal.page.Hreflang;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.text.Hashes;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a page's language versions call it. Each version is asked about by all the others, and most
 * state the very same links. So each is read once, and each set of links is kept once.
 */
final class ReturnLinks {
  private static final int REMEMBERED_LINKS = 50_000;

  private final CrawlStore store;

  /** The halves of a hash of each page's links. */
  private final IntColumn high = new IntColumn();

  private final IntColumn low = new IntColumn();

  private final Cache<Long, Map<String, List<Extras.Translation>>> sets =
      Caffeine.newBuilder()
          .maximumWeight(REMEMBERED_LINKS)
          .<Long, Map<String, List<Extras.Translation>>>weigher((hash, byUrl) -> 1 + byUrl.size())
          .executor(Runnable::run)
          .build();

  ReturnLinks(CrawlStore store) {
    this.store = store;
  }

  /** Returns the valid links of the page with this id that name a URL. */
  List<Extras.Translation> of(int id, String url) {
    Map<String, List<Extras.Translation>> byUrl =
        sets.getIfPresent((long) high.get(id) << 32 | Integer.toUnsignedLong(low.get(id)));
    return (byUrl != null ? byUrl : read(id)).getOrDefault(url, List.of());
  }

  private Map<String, List<Extras.Translation>> read(int id) {
    List<Extras.Translation> stated = ExtensionData.extrasOf(store.row(id)).translations();
    long hash =
        stated.stream()
                .mapToLong(
                    version -> Hashes.mix(Hashes.of(version.url()), Hashes.of(version.code())))
                .sum()
            | 1;
    high.set(id, (int) (hash >>> 32));
    low.set(id, (int) hash);
    return sets.get(
        hash,
        key ->
            stated.stream()
                .filter(version -> Hreflang.isValid(version.code()))
                .collect(Collectors.groupingBy(Extras.Translation::url)));
  }
}
