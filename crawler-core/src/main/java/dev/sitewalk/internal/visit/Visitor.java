package dev.sitewalk.internal.visit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.page.Hints;
import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.session.LinksWithId;
import dev.sitewalk.internal.session.SessionIdTrials;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.KnownViews;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.CrawlOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A worker's job: read one URL, and load it again where that shows a redirect that leads anywhere,
 * or content that differs on every load. Safe for many threads.
 */
public final class Visitor {
  /** Two loads of a link to a random page may agree by chance. */
  private static final int RELOADS_OF_A_REDIRECT = 2;

  private static final int RELOADS_OF_A_RANDOM_REDIRECT = 6;
  private static final int REDIRECTS_TO_A_USUAL_TARGET = 3;
  private static final int REMEMBERED_TARGETS = 1000;

  private final PageReader reader;
  private final Checks checks;
  private final Learned learned;
  private final Scope scope;
  private final Site site;
  private final boolean learns;
  private final boolean live;
  private final boolean followsNofollow;

  /**
   * How many redirects have been seen to lead to each target on every load. Where several do, as to
   * a login form, the rest are believed.
   */
  private final Map<PageUrl, Integer> steadyTargets = new ConcurrentHashMap<>();

  public Visitor(Pipeline pipeline, CrawlOptions options, PageUrl root, Learned learned) {
    this.reader = new PageReader(pipeline, pipeline.rendering(), options, root, learned);
    // robots.txt is checked on the way out.
    this.scope = CrawlSettings.of(options).scope(root, RobotsTxt.parse(root, ""));
    this.checks = new Checks(pipeline, options, scope, learned);
    this.learned = learned;
    this.site = scope.site();
    this.live = options.folder() == null;
    this.followsNofollow = options.followNofollow();
    this.learns = options.detectTraps() && live;
  }

  /**
   * Returns whether stored facts were read with today's settings and code, and so can stand in for
   * the page.
   */
  public boolean canReuse(Content content) {
    return reader.canReuse(content);
  }

  public PageReader reader() {
    return reader;
  }

  public Visit visit(Row row) throws InterruptedException {
    Visit visit = read(row);
    if (learns && visit.result() instanceof FetchResult.HttpError error && error.isFinal()) {
      return withId(visit);
    }
    return learns && isRandomRedirect(visit) ? redirected(visit, null) : visit;
  }

  /**
   * Like {@link #visit}, but a redirect is followed wherever it leads. For the crawl's own thread.
   */
  public Visit visitStart(Row row) throws InterruptedException {
    Visit visit = read(row);
    return hasSessionIds(visit) ? read(row) : visit;
  }

  /**
   * Tries what a visit's links have that looks like a session id. Returns true if it is one, so
   * that the URL must be visited again. For the crawl's own thread.
   */
  public boolean hasSessionIds(Visit visit) throws InterruptedException {
    return !visit.suspects().isEmpty()
        && new SessionIdTrials(learned.ids(), checks::loadAsItIs)
            .findIn(visit.before().url(), visit.suspects());
  }

  private Visit read(Row row) throws InterruptedException {
    Visit visit = sifted(reader.visit(row, parse -> withoutIds(row.url(), parse)));
    PageUrl target = learns ? targetOf(visit) : null;
    if (target == null) {
      return visit;
    }
    List<LinksWithId> suspects =
        isKnownRedirect(visit)
            ? List.of()
            : learned.ids().suspectsAmong(row.url(), List.of(target), scope);
    PageUrl clean = learned.ids().drop(target);
    if (clean.equals(target)) {
      return visit.withIds(false, suspects);
    }
    // The page insists on an id.
    if (clean.equals(row.url())) {
      return requireNonNullElse(withLastId(visit), visit);
    }
    learned.ids().count(target, clean);
    return redirected(visit, clean);
  }

  private Visit sifted(Visit visit) throws InterruptedException {
    Content known = visit.before().lastContent();
    ParsedPage page = visit.page();
    return live && known != null && page != null
        ? visit.withPage(
            page.withParts(
                learned.secondLoads().markVarying(visit, known, reader.reading(), checks)))
        : visit;
  }

  private Visit withoutIds(PageUrl url, PageReader.Parse parse)
      throws IOException, InterruptedException {
    if (!learns) {
      return parse.with(Hints.NONE);
    }
    Map<PageUrl, PageUrl> dropped = new HashMap<>();
    Function<UnaryOperator<PageUrl>, Hints> hints =
        drop ->
            new Hints(
                link -> {
                  PageUrl clean = drop.apply(link);
                  if (!clean.equals(link)) {
                    dropped.put(link, clean);
                  }
                  return clean;
                },
                learned.varying().slotsOf(url));
    Visit visit = parse.with(hints.apply(learned.ids()::drop));
    Content known = visit.before().content();
    List<LinksWithId> suspects = List.of();
    if (!visit.hasKnownBytes() || (known != null && known.droppedIds())) {
      suspects =
          learned.ids().suspectsAmong(url, followedLinks(requireNonNull(visit.page())), scope);
      UnaryOperator<PageUrl> drop = learned.ids().dropperFor(suspects);
      if (drop != null) {
        visit = parse.with(hints.apply(drop));
        suspects =
            suspects.stream()
                .filter(
                    each -> each.links().stream().allMatch(link -> drop.apply(link).equals(link)))
                .toList();
      }
    }
    dropped.forEach(learned.ids()::count);
    return visit.withIds(!dropped.isEmpty(), suspects);
  }

  /** Returns where a page's links lead within the site, less the tools of that page. */
  private List<PageUrl> followedLinks(ParsedPage page) {
    List<PageUrl> links = new ArrayList<>(page.links().size());
    for (Link link : page.links()) {
      if ((followsNofollow || link.kind() != LinkKind.NOFOLLOW)
          && link.kind() != LinkKind.SIGN_OUT
          && site.contains(link.target())
          && KnownViews.parameterOf(link.target()) == null) {
        links.add(link.target());
      }
    }
    return links;
  }

  /**
   * A page that is refused without an id may answer with one. Then the clean URL stands for that
   * one.
   */
  private Visit withId(Visit refused) throws InterruptedException {
    PageUrl withId = learned.ids().restore(refused.before().url());
    Visit last = withId == null ? null : withLastId(refused);
    return last != null
        ? last
        : withId != null && answers(withId) ? redirected(refused, withId) : refused;
  }

  /**
   * Keeps to the address that the last run listed for as long as it works, so that the sitemap does
   * not change with every run.
   */
  private @Nullable Visit withLastId(Visit visit) throws InterruptedException {
    PageUrl last = lastTarget(visit.before());
    return last != null && learned.ids().drop(last).equals(visit.before().url()) && answers(last)
        ? redirected(visit, last)
        : null;
  }

  private boolean answers(PageUrl url) throws InterruptedException {
    return checks.loadAsItIs(url).page() != null;
  }

  private boolean isRandomRedirect(Visit visit) throws InterruptedException {
    PageUrl url = visit.before().url();
    PageUrl target = targetOf(visit);
    if (target == null
        || FetchResult.Redirect.isPermanent(visit.result().status())
        || isKnownRedirect(visit)
        || (Site.spelling(target).equals(Site.spelling(url))
            && Objects.equals(learned.ids().drop(target).query(), url.query()))
        || (target.query() != null
            && Escapes.decode(target.query()).contains(Escapes.decode(url.path()))
            && url.path().length() > 1)
        || steadyTargets.getOrDefault(target, 0) >= REDIRECTS_TO_A_USUAL_TARGET) {
      return false;
    }
    for (int load =
            wasRandom(visit.before()) ? RELOADS_OF_A_RANDOM_REDIRECT : RELOADS_OF_A_REDIRECT;
        load > 0;
        load--) {
      Visit again = checks.reload(0, url);
      PageUrl other = again == null ? null : targetOf(again);
      if (other == null) {
        return false;
      }
      if (!learned.ids().drop(other).equals(learned.ids().drop(target))) {
        return true;
      }
    }
    if (steadyTargets.size() < REMEMBERED_TARGETS) {
      steadyTargets.merge(target, 1, Integer::sum);
    }
    return false;
  }

  private boolean isKnownRedirect(Visit visit) {
    Row before = visit.before();
    return before.record() != null
        && before.answer().redirectTarget() != 0
        && visit.result() instanceof FetchResult.Redirect redirect
        && redirect.location().equals(before.answer().location());
  }

  private boolean wasRandom(Row before) {
    return before.record() != null
        && before.answer().redirectTarget() == 0
        && lastTarget(before) != null;
  }

  private @Nullable PageUrl lastTarget(Row before) {
    String location = before.record() == null ? null : before.answer().location();
    PageUrl target = location == null ? null : before.url().resolve(location);
    return target == null ? null : site.adopt(target);
  }

  /** Returns where a redirect leads, if that is in the site. */
  private @Nullable PageUrl targetOf(Visit visit) {
    PageUrl target = visit.redirectTarget(site);
    return target != null && site.contains(target) ? target : null;
  }

  /** A null target leads nowhere. */
  private static Visit redirected(Visit visit, @Nullable PageUrl target) {
    String location =
        target != null ? target.toString() : ((FetchResult.Redirect) visit.result()).location();
    return new Visit(
            visit.before(),
            new FetchResult.Redirect(visit.result().status(), location, target),
            visit.at())
        .withMillis(visit.millis());
  }
}
