package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file fetched through its redirects.
 *
 * @param url where the last answer came from
 */
public record Download(PageUrl url, FetchResult result) {
  private static final int MAX_REDIRECTS = 10;

  /** Follows redirects for as long as they lead to allowed URLs. */
  public static Download of(
      Fetcher fetcher, PageUrl first, FetchRequest.Want want, Predicate<PageUrl> allowed)
      throws InterruptedException {
    List<Download> hops = new ArrayList<>();
    LiveRedirects.follow(
        first,
        MAX_REDIRECTS,
        url -> {
          FetchResult result = fetcher.fetch(FetchRequest.of(url, want));
          hops.add(new Download(url, result));
          return result instanceof FetchResult.Redirect redirect
                  && redirect.target() != null
                  && allowed.test(redirect.target())
              ? redirect.target()
              : null;
        });
    return hops.get(hops.size() - 1);
  }

  /** Returns null unless the answer was a 200. The caller closes it. */
  public @Nullable Body body() {
    return result instanceof FetchResult.Ok ok ? ok.body() : null;
  }

  /** Says why there is no body. */
  public String fault() {
    return result instanceof FetchResult.Redirect redirect
        ? "it redirects to " + Words.cut(redirect.location(), 200)
        : result.describe();
  }
}
