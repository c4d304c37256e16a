package dev.sitewalk.internal.listing;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sitewalk.internal.page.Extras;
import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.Hreflang;
import dev.sitewalk.internal.store.CrawlStore;
import java.util.ArrayList;
import java.util.List;

/**
 * What a page's language versions call it. Each version is asked about by all the others, so it is
 * read once.
 */
final class ReturnLinks {
  private static final int REMEMBERED = 400_000;

  private final CrawlStore store;
  private final Cache<Integer, Named> versions =
      Caffeine.newBuilder()
          .maximumWeight(REMEMBERED)
          .<Integer, Named>weigher((id, named) -> 10 + named.codes.length)
          .executor(Runnable::run)
          .build();

  /** The valid hreflang links of one page. */
  private static final class Named {
    final long[] urls;
    final String[] codes;

    Named(List<Extras.Translation> stated) {
      List<Extras.Translation> valid =
          stated.stream().filter(version -> Hreflang.isValid(version.code())).toList();
      urls = valid.stream().mapToLong(version -> Hashes.of(version.url())).toArray();
      codes = valid.stream().map(version -> version.code().intern()).toArray(String[]::new);
    }
  }

  ReturnLinks(CrawlStore store) {
    this.store = store;
  }

  /** Returns the links of the page with this id that name a URL. */
  List<Extras.Translation> of(int id, String url) {
    Named named =
        versions.get(id, key -> new Named(ExtensionData.extrasOf(store.row(key)).translations()));
    long wanted = Hashes.of(url);
    List<Extras.Translation> links = new ArrayList<>();
    for (int i = 0; i < named.urls.length; i++) {
      if (named.urls[i] == wanted) {
        links.add(new Extras.Translation(named.codes[i], url));
      }
    }
    return links;
  }
}
