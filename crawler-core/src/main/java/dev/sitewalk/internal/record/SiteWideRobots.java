package dev.sitewalk.internal.record;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.visit.Visit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import okhttp3.Headers;

/**
 * The robots headers and tags that a staging host puts on every page, as its start page shows them.
 */
public record SiteWideRobots(Set<String> headers, Set<Directives> tags) {
  public static final SiteWideRobots NONE = new SiteWideRobots(Set.of(), Set.of());

  private static final String HEADER = "X-Robots-Tag";

  public static SiteWideRobots of(Visit start) {
    ParsedPage page = start.page();
    return page != null && start.result() instanceof FetchResult.Ok ok
        ? new SiteWideRobots(Set.copyOf(ok.headers().values(HEADER)), page.robotsTags())
        : NONE;
  }

  /** Returns the directives in an answer's X-Robots-Tag headers, apart from the site-wide ones. */
  Directives beyond(Headers answer) {
    List<String> values = new ArrayList<>(answer.values(HEADER));
    values.removeAll(headers);
    return Directives.ofHeaders(values);
  }

  /** Returns a page's facts, with only those robots tags counted that are not site-wide. */
  PageFacts beyond(ParsedPage page) {
    return tags.isEmpty()
        ? page.facts()
        : page.facts()
            .with(
                Directives.ofAll(
                    page.robotsTags().stream().filter(tag -> !tags.contains(tag)).toList()));
  }
}
