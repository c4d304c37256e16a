package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.FetchErrors;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.LiveRedirects;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.RedirectChain;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.internal.visit.Learned;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.internal.visit.Visitor;
import dev.sitewalk.internal.wall.Walls;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a crawl begins, once the start URL's redirects are followed.
 *
 * @param root the directory of the site
 * @param visits each hop, the page itself last; none for a build folder that has no index page, or
 *     a check of given URLs
 */
record Start(PageUrl root, List<Visit> visits) {
  /** Fetches the start page, or throws {@link CrawlException} with the cause. */
  static Start find(CrawlOptions options, CrawlStore store, Pipeline pipeline, Learned learned)
      throws InterruptedException {
    ParameterFilter parameters = CrawlSettings.of(options).parameters();
    PageUrl typed = parameters.apply(PageUrl.ofNormalised(options.start()));
    List<Visit> visits = new ArrayList<>();
    boolean ended =
        LiveRedirects.follow(
            typed,
            RedirectChain.MAX_HOPS,
            url -> {
              PageUrl root = rootFor(typed, url);
              Visit visit =
                  new Visitor(pipeline, options, root, learned)
                      .visitStart(store.row(store.intern(url)));
              if (options.folder() != null && visit.result().status() == 404) {
                visits.clear();
                return null;
              }
              visits.add(visit);
              PageUrl target =
                  options.folder() != null && visit.page() != null
                      ? null
                      : target(visit, root, store);
              if (target == null) {
                return null;
              }
              Predicate<PageUrl> asked =
                  other -> visits.stream().anyMatch(hop -> hop.before().url().equals(other));
              PageUrl own = CrawlSettings.of(options).site(root).adopt(target);
              // A twin is where the site has moved to, but the public address only stands for the
              // site being crawled.
              PageUrl next =
                  !asked.test(own) && isPublicAddress(target, typed, options)
                      ? own
                      : asked.test(parameters.apply(target)) ? target : parameters.apply(target);
              if (!SameSite.domain(typed, next)) {
                throw new CrawlException(
                    CrawlException.Kind.SITE,
                    typed,
                    " redirects to another site, ",
                    next,
                    "; if that is the site you want, start there.");
              }
              return next;
            });
    if (!ended && pipeline.cookies().suspect()) {
      return find(options, store, pipeline, learned);
    }
    if (!ended) {
      throw new CrawlException(
          CrawlException.Kind.SITE,
          typed,
          " redirects without end; if the site needs a cookie, give it with ",
          Setting.HEADER,
          ".");
    }
    Start start =
        new Start(
            rootFor(typed, visits.isEmpty() ? typed : visits.get(visits.size() - 1).before().url()),
            visits);
    return options.publicUrl() == null && options.folder() == null
        ? start.atCanonicalTwin(options, store, pipeline, learned)
        : start;
  }

  /**
   * Moves to the {@code www.} or https twin that the start page names as canonical, if the page is
   * there too.
   */
  private Start atCanonicalTwin(
      CrawlOptions options, CrawlStore store, Pipeline pipeline, Learned learned)
      throws InterruptedException {
    String origin = facts().map(PageFacts::canonicalTwin).orElse(null);
    if (origin == null || (root.isHttps() && !origin.startsWith("https:"))) {
      return this;
    }
    PageUrl twinRoot = PageUrl.ofNormalised(origin + root.path());
    try {
      Visit visit =
          new Visitor(pipeline, options, twinRoot, learned)
              .visitStart(
                  store.row(
                      store.intern(
                          PageUrl.ofNormalised(origin + requireNonNull(page()).pathAndQuery()))));
      Start twin = new Start(twinRoot, List.of(visit));
      boolean answers = visit.page() != null || visit.result() instanceof FetchResult.NotModified;
      return answers
              && twin.facts()
                  .filter(
                      facts ->
                          facts.canonicalTwin() == null
                              && Objects.equals(facts.title(), facts().orElseThrow().title()))
                  .isPresent()
          ? twin
          : this;
    } catch (CrawlException robotsTxtFailed) {
      return this;
    }
  }

  /** Returns null if there is no start page. */
  @Nullable PageUrl page() {
    return visits.isEmpty() ? null : last().before().url();
  }

  /** For a start that has a page. */
  Visit last() {
    return visits.get(visits.size() - 1);
  }

  /** Returns a hash of the start page's text, or 0 if there is none. */
  long text() {
    return facts().map(facts -> facts.fingerprint().text()).orElse(0L);
  }

  /** Says so if the start URL redirects to a page that asks for a password. */
  Optional<Message> loginForm() {
    return facts()
        .filter(
            facts ->
                facts.passwordField()
                    && !requireNonNull(page()).path().equals(visits.get(0).before().url().path()))
        .map(facts -> Walls.loginForm(visits.get(0).before().url(), requireNonNull(page())));
  }

  Optional<PageFacts> facts() {
    if (visits.isEmpty()) {
      return Optional.empty();
    }
    Visit last = last();
    return last.page() != null
        ? Optional.of(last.page().facts())
        : Optional.ofNullable(last.before().content()).map(Content::facts);
  }

  List<Integer> ids() {
    return visits.stream().map(visit -> visit.before().id()).toList();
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
      int stored = visit.before().answer().redirectTarget();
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
    return options.publicUrl() != null
        && SameSite.twins(target, PageUrl.ofNormalised(options.publicUrl()))
        && !SameSite.twins(target, typed);
  }
}
