package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.LiveRedirects;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.history.PublicationLog;
import dev.sitewalk.internal.history.RunLog;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.listing.SiteRules;
import dev.sitewalk.internal.notfound.NotFound;
import dev.sitewalk.internal.notfound.Probe;
import dev.sitewalk.internal.notfound.SiteProfile;
import dev.sitewalk.internal.record.Merger;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.RedirectChain;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.visit.Checks;
import dev.sitewalk.internal.visit.Learned;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.internal.visit.Visitor;
import dev.sitewalk.internal.wall.Relaunch;
import dev.sitewalk.internal.wall.Walls;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Wall;
import dev.sitewalk.text.Setting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What a run finds out before its loop: the start page, robots.txt, and what a made-up address
 * gets.
 *
 * @param listedBefore the URLs that the last accepted run, or some sitemap, lists
 * @param relaunched whether the site was built anew since then
 */
record Opening(
    Start start,
    SiteRules rules,
    Learned learned,
    Checks checks,
    SiteProfile.Memory memory,
    SiteProfile profile,
    BitSet listedBefore,
    boolean relaunched) {
  /** Makes the requests. */
  static Opening of(CrawlOptions options, SiteState state, CrawlStore store, Pipeline pipeline)
      throws InterruptedException {
    Results results = new Results(state);
    int accepted = new RunLog(state).accepted();
    boolean known = results.runs().contains(accepted);
    SiteProfile.Memory memory = SiteProfile.Memory.load(results.profile(accepted));
    Instant walled = memory.robotsWalledSince();
    if (known
        && !options.force()
        && (walled == null
            || !options.clock().instant().isAfter(walled.plus(Merger.KEEP_FAILING)))) {
      pipeline.robots().fallBackOn(results.rules(accepted).robots(), memory::meansNotFound);
    }
    BitSet listed = new BitSet();
    if (known) {
      results.verdicts(accepted).listed().forEach(listed::set);
    }
    Learned learned = new Learned(new RunLog(state).scratch(store.run()), listed);
    Start start = Start.find(options, store.before(), pipeline, learned);
    BrowserNeeded.check(options, start, store.before());
    Opening opening =
        probe(options, pipeline, learned, start, memory, start::visits)
            .checkedForRelaunch(store.before());
    opening.listedBefore.or(new PublicationLog(state).listedAnywhere(opening.rules.site()));
    opening.listedBefore.or(listed);
    if (!options.force() && opening.isStartReplaced(store.before())) {
      throw opening.failureAtStart(Wall.Kind.HOLDING_PAGE);
    }
    return opening;
  }

  /**
   * For a run that has no start page. An origin's root is asked for only if the probe's answer has
   * to be told from it.
   */
  static Opening ofOrigin(
      CrawlOptions options, SiteState state, CrawlStore store, Pipeline pipeline, PageUrl root)
      throws InterruptedException {
    List<Visit> home = new ArrayList<>();
    Learned learned = new Learned(new RunLog(state).scratch(store.run()), new BitSet());
    return probe(
        options,
        pipeline,
        learned,
        new Start(root, List.of()),
        new SiteProfile.Memory(null, 0, null),
        () -> {
          LiveRedirects.follow(
              root,
              RedirectChain.MAX_HOPS,
              url -> {
                Visit visit =
                    new Visitor(pipeline, options, root, learned)
                        .visitStart(store.row(store.intern(url)));
                home.add(visit);
                return visit.result() instanceof FetchResult.Redirect redirect
                        && redirect.target() != null
                        && redirect.target().origin().equals(root.origin())
                    ? redirect.target()
                    : null;
              });
          return home;
        });
  }

  private static Opening probe(
      CrawlOptions options,
      Pipeline pipeline,
      Learned learned,
      Start start,
      SiteProfile.Memory memory,
      Probe.StartPage startPage)
      throws InterruptedException {
    SiteRules rules =
        SiteRules.of(CrawlSettings.of(options), start.root(), pipeline.robots().of(start.root()));
    Checks checks = new Checks(pipeline, options, rules.scope(), learned);
    Probe probe =
        Probe.run(
            checks,
            rules.scope(),
            options,
            memory,
            requireNonNullElse(start.page(), start.root()),
            startPage);
    pipeline.pacer().start();
    return new Opening(
        start,
        rules,
        learned,
        checks,
        memory,
        new SiteProfile(memory, probe, options.force()),
        new BitSet(),
        false);
  }

  /**
   * Returns whether a holding page has replaced the start page. If no earlier run recorded the
   * site's "not found" answer, the signs are that a made-up URL gets the start page, and that the
   * start page has lost most of its links.
   */
  private boolean isStartReplaced(CrawlStore before) {
    NotFound answer = profile.probe().answer();
    if (answer == null || start.last().hasKnownBytes()) {
      return false;
    }
    if (memory.notFound() == null && !relaunched) {
      return answer.isStart()
          && !Relaunch.linksIfMostAreLost(start.last(), before, rules.site()).isEmpty();
    }
    return profile.isStartReplaced(start.text());
  }

  /**
   * Checks whether the site was relaunched. If so, its answer to unknown URLs is believed, and not
   * taken for a holding page.
   */
  private Opening checkedForRelaunch(CrawlStore before) throws InterruptedException {
    Probe probe = profile.probe();
    boolean anew =
        probe.answer() != null && Relaunch.isAt(start.last(), probe, before, rules.site(), checks);
    return anew
        ? new Opening(
            start,
            rules,
            learned,
            checks,
            memory,
            new SiteProfile(memory, probe, true),
            listedBefore,
            true)
        : this;
  }

  CrawlException failureAtStart(Wall.Kind kind) {
    return start
        .loginForm()
        .map(
            form ->
                new CrawlException(
                    CrawlException.Kind.WALL,
                    form,
                    " The sitemap is untouched; if the change is meant, use ",
                    Setting.FORCE,
                    "."))
        .orElseGet(() -> Walls.atStart(start.visits().get(0).before().url(), kind));
  }

  /** Returns what the next run should know. */
  SiteProfile.Memory memoryAfter(List<Wall> walls, Instant now) {
    boolean robots = walls.stream().anyMatch(wall -> wall.kind() == Wall.Kind.ROBOTS_TXT);
    Instant since = memory.robotsWalledSince();
    return profile.after(
        !walls.isEmpty(),
        start.text(),
        !robots ? null : since != null && since.isBefore(now) ? since : now);
  }
}
