package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;

/**
 * In a build folder, lists {@code about.html} as {@code /about} if links spell it that way alone.
 * Only some hosts serve it there.
 */
final class FileSpellings {
  private static final String EXTENSION = ".html";

  private FileSpellings() {}

  static void keepLinked(Listing listing) {
    if (!listing.rules().settings().isOn(CrawlSettings.Key.FOLDER)) {
      return;
    }
    Verdicts verdicts = listing.verdicts();
    CrawlStore store = listing.store();
    verdicts
        .listed()
        .forEach(
            file -> {
              String url = store.url(file).toString();
              int bare =
                  url.endsWith(EXTENSION)
                      ? store.find(
                          PageUrl.ofNormalised(url.substring(0, url.length() - EXTENSION.length())))
                      : 0;
              if (verdicts.isListed(bare)
                  && verdicts.isListed(file)
                  && bytes(store.row(bare)) == bytes(store.row(file))) {
                verdicts.setDuplicate(
                    verdicts.isLinked(file) ? bare : file, verdicts.isLinked(file) ? file : bare);
              }
            });
  }

  private static long bytes(Row row) {
    return requireNonNull(row.content()).facts().fingerprint().bytes();
  }
}
