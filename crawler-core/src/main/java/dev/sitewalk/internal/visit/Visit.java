package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.session.LinksWithId;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request's outcome, on its way from a worker to the store.
 *
 * @param before the URL and what was known of it
 * @param page the body, read; null unless the result is a 200
 * @param droppedIds whether a session id was dropped from its links
 * @param suspects its links that may still hold one
 * @param stated the date that the server or the page gives, if it can be believed
 * @param millis how long the server took to begin its answer; 0 if that is not known
 */
public record Visit(
    Row before,
    FetchResult result,
    @Nullable ParsedPage page,
    History.@Nullable Lastmod stated,
    Instant at,
    boolean droppedIds,
    List<LinksWithId> suspects,
    int millis) {
  Visit(Row before, FetchResult result, Instant at) {
    this(before, result, null, null, at, false, List.of(), 0);
  }

  Visit withMillis(int millis) {
    return new Visit(before, result, page, stated, at, droppedIds, suspects, millis);
  }

  /**
   * Returns whether the body is the very one that the last run got, so that nothing in it differs
   * from load to load.
   */
  public boolean hasKnownBytes() {
    return page != null && before.hasBytesOf(page.facts());
  }

  /** Returns where its links, or its redirect, lead. */
  public List<PageUrl> targets() {
    if (result instanceof FetchResult.Redirect redirect) {
      return Stream.ofNullable(redirect.target()).toList();
    }
    return page == null ? List.of() : page.links().stream().map(Link::target).toList();
  }

  Visit withIds(boolean dropped, List<LinksWithId> left) {
    return new Visit(before, result, page, stated, at, dropped, left, millis);
  }

  Visit withPage(ParsedPage page) {
    return new Visit(before, result, page, stated, at, droppedIds, suspects, millis);
  }

  /** Returns where its redirect leads, under the site's own name; null if it is none. */
  public @Nullable PageUrl redirectTarget(Site site) {
    return result instanceof FetchResult.Redirect redirect && redirect.target() != null
        ? site.adopt(redirect.target())
        : null;
  }
}
