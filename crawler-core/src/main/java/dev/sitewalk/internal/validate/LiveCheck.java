package dev.sitewalk.internal.validate;

import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.page.UnreadablePageException;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.Extensions;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code --live}: fetches a listed page as a crawl would, and says why it should not be listed. */
final class LiveCheck {
  private final Pipeline pipeline;
  private final PageParser parser;
  private final RobotsTxt googlebot;

  LiveCheck(Pipeline pipeline, PageUrl anyPage) throws InterruptedException {
    this.pipeline = pipeline;
    this.parser =
        new PageParser(
            new Site(PageUrl.ofNormalised(anyPage.origin() + "/"), null, List.of()),
            false,
            Extensions.NONE);
    this.googlebot = pipeline.robots().of(anyPage).forGooglebot();
  }

  /** Returns null if the page is fit to be listed. Safe for many threads. */
  @Nullable String fault(PageUrl url) throws InterruptedException {
    FetchResult result = pipeline.fetch(FetchRequest.of(url, FetchRequest.Want.PAGE));
    try {
      if (result instanceof FetchResult.Ok ok) {
        return fault(url, ok);
      }
      if (result instanceof FetchResult.Redirect redirect) {
        return "redirects ("
            + redirect.status()
            + ") to "
            + Words.cut(redirect.location(), 200)
            + "; list the target instead";
      }
      return result instanceof FetchResult.Barred
          ? "is blocked: " + result.describe() + "; allow it or remove the entry"
          : "fails: " + result.describe() + "; repair it or remove the entry";
    } catch (IOException | UnreadablePageException e) {
      return "fails: " + e.getMessage();
    } finally {
      result.discard();
    }
  }

  private @Nullable String fault(PageUrl url, FetchResult.Ok response)
      throws IOException, InterruptedException {
    ParsedPage page = parser.parse(url, response);
    String noindex =
        page.facts()
            .directives()
            .and(Directives.ofHeaders(response.headers().values("X-Robots-Tag")))
            .noindex();
    if (noindex != null) {
      return "is noindex by " + noindex + "; remove that or the entry";
    }
    Link other =
        Stream.concat(page.links().stream(), parser.headerLinks(url, response.headers()).stream())
            .filter(link -> link.kind().isFree())
            .findFirst()
            .orElse(null);
    if (other != null) {
      return (other.kind().isCanonical()
              ? "is not canonical: it names "
              : "redirects by a meta refresh to ")
          + other.target()
          + "; list that instead";
    }
    return googlebot.allows(url)
        ? null
        : "is blocked for Googlebot by robots.txt; allow it or remove the entry";
  }
}
