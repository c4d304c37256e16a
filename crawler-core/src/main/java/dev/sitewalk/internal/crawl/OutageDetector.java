package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Fetcher;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import org.jspecify.annotations.Nullable;

/**
 * Tells a broken section from a site that has gone down: after a run of failures, it asks again for
 * a page that worked.
 */
final class OutageDetector {
  private static final int FIRST_CHECK = 4;
  private static final int LONGEST_GAP = 64;

  private final Fetcher fetcher;
  private @Nullable PageUrl lastGood;
  private int failures;
  private int nextCheck = FIRST_CHECK;
  private boolean unreachable;

  /** With no start page, nothing is checked until a page has worked. */
  OutageDetector(Fetcher fetcher, @Nullable PageUrl start) {
    this.fetcher = fetcher;
    this.lastGood = start;
  }

  void observe(Visit visit) throws InterruptedException {
    FetchResult result = visit.result();
    unreachable =
        result instanceof FetchResult.Failure failure
            && failure.kind() == FetchResult.Failure.Kind.UNREACHABLE;
    if (!result.isTransient()) {
      failures = 0;
      nextCheck = FIRST_CHECK;
      lastGood = result.status() == 0 ? lastGood : visit.before().url();
    } else if (++failures == nextCheck) {
      nextCheck += Math.min(failures, LONGEST_GAP);
      check();
    }
  }

  /** A site can also go down with only a page or two left, behind which there may be many more. */
  void checkAtEnd() throws InterruptedException {
    if (unreachable) {
      unreachable = false;
      check();
    }
  }

  private void check() throws InterruptedException {
    if (lastGood == null) {
      return;
    }
    FetchResult result = fetcher.fetch(FetchRequest.of(lastGood, FetchRequest.Want.PAGE));
    result.discard();
    if (result.isTransient()) {
      throw new CrawlException(
          CrawlException.Kind.SITE,
          "The site went down during the crawl (",
          lastGood,
          ": ",
          result.describe(),
          "). The sitemap is untouched; run the same command again to resume.");
    }
  }
}
