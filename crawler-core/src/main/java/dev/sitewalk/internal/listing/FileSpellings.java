package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Hosts serve a build folder's file under several addresses, such as /guide and /guide/. Unless its
 * canonical decides, this lists the one that links use.
 */
public final class FileSpellings {
  private final CrawlStore store;
  private final Verdicts verdicts;

  private FileSpellings(Listing listing) {
    this.store = listing.store();
    this.verdicts = listing.verdicts();
  }

  static void keepLinked(Listing listing) {
    if (listing.rules().settings().isOn(CrawlSettings.Key.FOLDER)) {
      listing.verdicts().listed().forEach(new FileSpellings(listing)::settle);
    }
  }

  /**
   * Returns the listed page that a build folder serves at an address under another spelling, or 0.
   */
  public static int listedInPlaceOf(Listing listing, PageUrl url) {
    return !listing.rules().settings().isOn(CrawlSettings.Key.FOLDER)
        ? 0
        : Site.respellings(url)
            .mapToInt(listing.store()::find)
            .filter(listing.verdicts()::isListed)
            .findFirst()
            .orElse(0);
  }

  private void settle(int page) {
    int[] others =
        Site.respellings(store.url(page)).mapToInt(store::find).filter(id -> id != 0).toArray();
    if (others.length == 0 || !verdicts.isListed(page)) {
      return;
    }
    int[] same =
        IntStream.concat(
                IntStream.of(page),
                IntStream.of(others)
                    .filter(id -> verdicts.has(id, Mark.FETCHED) && isSameFile(id, page)))
            .toArray();
    int best =
        IntStream.of(same)
            .filter(verdicts::isListed)
            .boxed()
            .min(
                Comparator.comparing((Integer id) -> !verdicts.isStart(id))
                    .thenComparing(id -> !verdicts.isLinked(id))
                    .thenComparing(id -> riskOf(store.url(id))))
            .orElseThrow();
    verdicts.markIf(
        best,
        Mark.IN_OLD_SITEMAP,
        IntStream.concat(IntStream.of(page), IntStream.of(others))
            .anyMatch(id -> verdicts.has(id, Mark.IN_OLD_SITEMAP)));
    for (int id : same) {
      if (id != best && !verdicts.isLinked(id) && !verdicts.isStart(id)) {
        // No visitor meets this address, so there is nothing to say of it.
        verdicts.forget(id);
      } else if (id != best && verdicts.isListed(id)) {
        verdicts.setDuplicate(id, best);
      }
    }
  }

  /** Every host serves /guide/ and /about.html, but only some serve /guide and /about. */
  private static int riskOf(PageUrl url) {
    return url.path().endsWith("/") ? 0 : url.path().matches(".*\\.x?html?") ? 1 : 2;
  }

  private boolean isSameFile(int one, int other) {
    Content content = store.row(one).content();
    return content != null
        && content.facts().fingerprint().bytes()
            == requireNonNull(store.row(other).content()).facts().fingerprint().bytes();
  }
}
