package dev.sitewalk.internal.record;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import java.util.List;
import java.util.stream.Stream;

/** Finds what was known of a page before its site moved to or from https or {@code www.}. */
public final class FormerAddresses {
  private final CrawlStore before;
  private final List<String> origins;

  /** {@code earlierRoots} are those of the runs that are remembered. */
  public FormerAddresses(CrawlStore before, PageUrl root, Stream<PageUrl> earlierRoots) {
    this.before = before;
    this.origins =
        earlierRoots
            .filter(earlier -> SameSite.twins(earlier, root))
            .map(PageUrl::origin)
            .distinct()
            .filter(origin -> !origin.equals(root.origin()))
            .toList();
  }

  public boolean any() {
    return !origins.isEmpty();
  }

  /** Returns the row that last held this page: the given one, unless the site has moved. */
  public Row latest(Row known) {
    Row latest = known;
    for (String origin : origins) {
      int id = before.find(PageUrl.ofNormalised(origin + known.url().pathAndQuery()));
      Row former = id == 0 ? null : before.row(id);
      if (former != null
          && former.lastContent() != null
          && (latest.lastContent() == null || lastSeen(former) > lastSeen(latest))) {
        latest = former;
      }
    }
    return latest;
  }

  private static int lastSeen(Row row) {
    return row.content() == null ? 0 : requireNonNull(row.record()).run();
  }
}
