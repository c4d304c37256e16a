package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.FetchErrors;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.graph.LinkFollower;
import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a crawl begins, once the start URL's redirects are followed.
 *
 * @param root the directory of the site
 * @param visits each hop, the page itself last; none for a build folder that has no index page
 */
record Start(PageUrl root, List<Visit> visits) {
  /** Fetches the start page, or throws {@link CrawlException} with the cause. */
  static Start find(CrawlOptions options, CrawlStore store, Function<PageUrl, PageReader> readerFor)
      throws InterruptedException {
    ParameterFilter parameters = new ParameterFilter(options.stripParams());
    PageUrl typed = parameters.apply(PageUrl.ofNormalised(options.start()));
    List<Visit> visits = new ArrayList<>();
    Set<PageUrl> asked = new HashSet<>();
    for (PageUrl url = typed; visits.size() <= LinkFollower.MAX_REDIRECTS && asked.add(url); ) {
      PageUrl root = rootFor(typed, url);
      Visit visit = readerFor.apply(root).visit(store.row(store.intern(url)));
      if (options.folder() != null && visit.page() == null && visit.result().status() == 404) {
        return new Start(root, List.of());
      }
      visits.add(visit);
      PageUrl target =
          options.folder() != null && visit.page() != null ? null : target(visit, root, store);
      if (target == null) {
        return new Start(root, visits);
      }
      PageUrl next = new Site(root, options.publicUrl(), options.stripParams()).adopt(target);
      // A twin is where the site has moved to, but the public address only stands for the site
      // being crawled.
      url =
          !asked.contains(next) && isPublicAddress(target, typed, options)
              ? next
              : asked.contains(parameters.apply(target)) ? target : parameters.apply(target);
      if (!sameDomain(typed, url)) {
        throw new CrawlException(
            typed
                + " redirects to another site, "
                + url
                + "; if that is the site you want, start there.");
      }
    }
    throw new CrawlException(
        typed + " redirects without end; if the site needs a cookie, give it with --header.");
  }

  PageUrl page() {
    return visits.isEmpty() ? root : visits.get(visits.size() - 1).before().url();
  }

  /**
   * Returns where the start moves to, or null if this is the page. A refresh counts only if it
   * leaves the site.
   */
  private static @Nullable PageUrl target(Visit visit, PageUrl root, CrawlStore store) {
    FetchResult result = visit.result();
    if (result instanceof FetchResult.Redirect redirect && redirect.target() != null) {
      return redirect.target();
    }
    PageUrl refresh;
    if (visit.page() != null) {
      refresh =
          visit.page().links().stream()
              .filter(link -> link.kind() == LinkKind.REDIRECT)
              .map(Link::target)
              .findFirst()
              .orElse(null);
    } else if (result instanceof FetchResult.NotModified) {
      int stored = requireNonNull(visit.before().record()).redirectTarget();
      refresh = stored == 0 ? null : store.url(stored);
    } else {
      throw FetchErrors.cannotFetch(visit.before().url(), result);
    }
    return refresh == null || refresh.toString().startsWith(root.toString()) ? null : refresh;
  }

  private static PageUrl rootFor(PageUrl typed, PageUrl landed) {
    String directory =
        landed.path().startsWith(typed.path() + "/") ? typed.path() + "/" : typed.directory();
    while (!landed.path().startsWith(directory)) {
      directory = directory.substring(0, directory.lastIndexOf('/', directory.length() - 2) + 1);
    }
    return PageUrl.ofNormalised(landed.origin() + directory);
  }

  private static boolean isPublicAddress(PageUrl target, PageUrl typed, CrawlOptions options) {
    String host = Site.withoutWww(target.authority());
    return options.publicUrl() != null
        && host.equals(Site.withoutWww(PageUrl.ofNormalised(options.publicUrl()).authority()))
        && !host.equals(Site.withoutWww(typed.authority()));
  }

  private static boolean sameDomain(PageUrl one, PageUrl other) {
    if (Site.withoutWww(one.host()).equals(Site.withoutWww(other.host()))) {
      return true;
    }
    String domain = one.toHttpUrl().topPrivateDomain();
    return domain != null && domain.equals(other.toHttpUrl().topPrivateDomain());
  }
}
