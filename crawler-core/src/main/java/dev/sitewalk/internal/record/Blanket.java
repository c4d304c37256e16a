package dev.sitewalk.internal.record;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.visit.Visit;
import java.util.Set;
import okhttp3.Headers;

/**
 * The robots headers and tags that a staging host puts on every page, as its start page shows them.
 */
public record Blanket(Set<String> headers, Set<Directives> tags) {
  public static final Blanket NONE = new Blanket(Set.of(), Set.of());

  private static final String HEADER = "X-Robots-Tag";

  public static Blanket of(Visit start) {
    ParsedPage page = start.page();
    return page != null && start.result() instanceof FetchResult.Ok ok
        ? new Blanket(Set.copyOf(ok.headers().values(HEADER)), page.robotsTags())
        : NONE;
  }

  /** Returns what an answer's headers forbid besides. */
  Directives beyond(Headers answer) {
    return Directives.ofHeaders(
        answer.values(HEADER).stream().filter(value -> !headers.contains(value)).toList());
  }

  /** Returns a page's facts, with what its own tags forbid besides. */
  PageFacts beyond(ParsedPage page) {
    return tags.isEmpty()
        ? page.facts()
        : page.facts()
            .with(
                Directives.ofAll(
                    page.robotsTags().stream().filter(tag -> !tags.contains(tag)).toList()));
  }
}
