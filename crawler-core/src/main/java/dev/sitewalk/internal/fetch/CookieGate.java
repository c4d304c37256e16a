package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlGlob;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import okhttp3.Cookie;

/**
 * Gets past a site that sets a cookie and redirects back to the page. The cookies last for that one
 * chain. Safe for many threads.
 */
public final class CookieGate {
  private static final int MAX_HOPS = 5;

  /** Many sites set a cookie with every answer. Their redirects are soon left to the crawl. */
  private static final int MAX_FRUITLESS = 3;

  private final List<UrlGlob> excluded;
  private final AtomicInteger fruitless = new AtomicInteger();
  private volatile boolean suspected;
  private volatile boolean passed;

  CookieGate(List<String> excluded) {
    this.excluded = excluded.stream().map(UrlGlob::of).toList();
  }

  /** Has every redirect followed from now on. Returns false if that was so already. */
  public boolean suspect() {
    boolean news = !suspected;
    suspected = true;
    return news;
  }

  /** Returns whether some page answered only with a cookie. */
  public boolean wasPassed() {
    return passed;
  }

  /** {@code hops} makes the further requests of a chain. */
  Fetcher around(Fetcher next, Fetcher hops) {
    return request -> {
      FetchResult first = next.fetch(request);
      if (!(first instanceof FetchResult.Redirect redirect) || !request.want().isPage()) {
        return first;
      }
      boolean temporary = !FetchResult.Redirect.isPermanent(redirect.status());
      boolean worthIt =
          !redirect.setCookies().isEmpty()
              && (request.url().equals(redirect.target())
                  || (temporary && fruitless.get() < MAX_FRUITLESS));
      return worthIt || (temporary && (suspected || passed))
          ? follow(request, redirect, hops)
          : first;
    };
  }

  /** Returns the page if the chain comes back to it, else the first redirect. */
  private FetchResult follow(FetchRequest request, FetchResult.Redirect first, Fetcher hops)
      throws InterruptedException {
    Map<String, Cookie> jar = new LinkedHashMap<>();
    PageUrl at = request.url();
    FetchResult result = first;
    for (int hop = 0; hop < MAX_HOPS && result instanceof FetchResult.Redirect redirect; hop++) {
      for (String header : redirect.setCookies()) {
        Cookie cookie = Cookie.parse(at.toHttpUrl(), header);
        if (cookie != null) {
          jar.put(cookie.name(), cookie);
        }
      }
      PageUrl target = redirect.target();
      if (target == null
          || !target.origin().equals(at.origin())
          || UrlGlob.firstMatch(excluded, target) != null) {
        break;
      }
      at = target;
      boolean back = target.equals(request.url());
      result =
          hops.fetch(
              (back ? request : FetchRequest.of(target, request.want()))
                  .withCookies(
                      jar.values().stream()
                          .filter(cookie -> cookie.matches(target.toHttpUrl()))
                          .map(cookie -> cookie.name() + "=" + cookie.value())
                          .collect(Collectors.joining("; "))));
      if (back && !jar.isEmpty() && !(result instanceof FetchResult.Redirect)) {
        passed = true;
        return result;
      }
    }
    result.discard();
    fruitless.incrementAndGet();
    return first;
  }
}
