package dev.sitewalk.internal.kind;

import static dev.sitewalk.internal.kind.Contribution.CONTENT;

import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.RedirectChain;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.PageKind;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Decides which URLs are worth fetching, by what the pages of their kind have added so far. It
 * learns from pages in the order in which a crawl or a walk meets them.
 */
public final class Sampler {
  /** A list's page is useful if it leads to a real page, directly or through one other. */
  private static final int STEPS_OF_A_WAY = 2;

  final KnownPages pages;
  final Kinds kinds = new Kinds();
  final Trials trials = new Trials(kinds.patterns);
  final PageJudge judge;

  /** The pages that are the first way to one that adds something. */
  final BitSet leading = new BitSet();

  /** The pages that list items that no other page of their kind had. */
  private final BitSet listing = new BitSet();

  private final IntUnaryOperator referrers;
  private final ListPages lists;
  private final BitSet met = new BitSet();
  private final BitSet vouched = new BitSet();
  private final BitSet inContent = new BitSet();
  private final BitSet redirects = new BitSet();
  private final BitSet admitted = new BitSet();
  private final BitSet underWay = new BitSet();
  private final boolean followsNofollow;

  /** What becomes of a URL whose turn has come. */
  public enum Turn {
    FETCH,
    /** Samples that are under way may rule it out. If fetched all the same, it is one more. */
    WAIT,
    /** It is not fetched, unless it is {@link #release}d or a better link leads to it. */
    SET_ASIDE
  }

  /** {@code referrers} gives the URL before each on its shortest way. */
  public Sampler(CrawlStore store, IntUnaryOperator referrers, boolean followsNofollow) {
    this.pages = new KnownPages(store);
    this.referrers = referrers;
    this.followsNofollow = followsNofollow;
    this.judge = new PageJudge(pages, kinds, followsNofollow);
    this.lists = new ListPages(pages, kinds);
  }

  /** Has a URL fetched whatever its kind has shown. */
  public void admit(int id) {
    admitted.set(id);
    trials.withdraw(id);
  }

  /** Hears of a URL that may be fetched. */
  public void meet(int id) {
    if (!met.get(id)) {
      met.set(id);
      kinds.patterns.count(pages.url(id));
    }
  }

  /** Hears of a link that may be followed. A better one than before gives its URL a new turn. */
  public void linked(int source, int target, LinkKind kind) {
    meet(target);
    boolean free = kind.costsNoClick();
    boolean vouches = !vouched.get(target) && (free ? vouched.get(source) : isReal(source));
    boolean content = free ? inContent.get(source) : kind != LinkKind.NAVIGATION;
    if (vouches || (content && !inContent.get(target))) {
      vouched.set(target, vouches || vouched.get(target));
      inContent.set(target, content || inContent.get(target));
      trials.withdraw(target);
    }
    if (free) {
      admit(target);
    }
  }

  /** Returns whether a page vouches for its links: it is a start, or has content of its own. */
  private boolean isReal(int id) {
    Judgement page = pages.judged(id);
    return referrers.applyAsInt(id) == 0 || (page.contribution() == CONTENT && !page.isMixed());
  }

  public boolean isSetAside(int id) {
    return trials.isSetAside(id);
  }

  /** Returns whether a page's content links to a URL, and not only menus. */
  public boolean isLinkedInContent(int id) {
    return inContent.get(id);
  }

  /** Decides on a URL. {@code mayWait} says whether the caller will ask again if told to wait. */
  public Turn decide(Row row, boolean mayWait) {
    if (admitted.get(row.id())) {
      return Turn.FETCH;
    }
    LinkedUrl next = arrival(row, kinds.of(pages.url(row)));
    int parent = next.parent();
    if (parent == 0 || isSecondPage(next)) {
      return Turn.FETCH;
    }
    Judgement before = pages.judged(parent);
    boolean useful = before.adds() || (isUseful(parent) && !before.isFiltered());
    Trial trial = trials.choose(next, pages.url(parent), before, useful, inContent.get(row.id()));
    trial.noteParent(parent);
    boolean postponed = trial.type == Trial.Type.COMBINATION && !trial.isProven();
    boolean open = !postponed && !trial.isClosed();
    boolean waits = open && trial.room() <= 0;
    // The links that are yet to be followed may show its pattern, and spare samples under another.
    boolean early = open && !trial.isProven() && kinds.patterns.isUnsettled(next.url());
    if ((waits || early) && mayWait) {
      return Turn.WAIT;
    }
    trials.assign(row.id(), trial);
    if (trial.isClosed() ? !trial.takesSpotCheck() : postponed) {
      trials.setAside(next, trial);
      return Turn.SET_ASIDE;
    }
    trial.begin();
    underWay.set(row.id());
    return waits ? Turn.WAIT : Turn.FETCH;
  }

  /** Returns URLs that were set aside and are to be fetched now. Ask when nothing else is left. */
  public List<Integer> release() {
    List<Integer> ids = trials.release();
    ids.forEach(admitted::set);
    ids.forEach(underWay::set);
    return ids;
  }

  /** Judges a page, before its links are followed. */
  public void visited(Row row) {
    int id = row.id();
    meet(id);
    LinkedUrl page = arrival(row, kinds.assign(id, pages.url(row)));
    kinds.siteTitles.learn(row.digest());
    page.kind().titles.learn(row.digest());
    pages.add(id);
    Contribution contribution = judge.judge(page, true).contribution();
    redirects.set(id, row.answer().redirectTarget() != 0);
    page.kind().count(contribution);

    Trial trial = underWay.get(id) ? trials.of(id) : null;
    boolean follows = followsNofollow || !row.directives().nofollow();
    listing.set(id, follows && lists.showsNewItems(page, trial));
    if (trial != null) {
      trial.finish(id, contribution, isUseful(id));
      trials.wake(trial);
    }
    boolean real = contribution == CONTENT || (contribution.adds() && !page.continues());
    if (real && row.directives().noindex() == null) {
      creditTheWayTo(id);
    }
  }

  /** Returns the kinds that have taken the most requests so far. */
  public List<PageKind> busiestKinds() {
    return kinds.busiest(pages.store);
  }

  /**
   * Returns whether the language versions that a page names are to be fetched whatever their kind.
   * Those of a trap's or a view's pages are not, since they would carry the trap on.
   */
  public boolean mayNameVersions(int id) {
    Judgement page = pages.judged(id);
    return page.adds() || (vouched.get(id) && (page.original() == 0 || page.isCopy()));
  }

  /** Returns the trial that has sampled a URL, or the page whose canonical or redirect it is. */
  @Nullable Trial trialOf(int id) {
    Trial own = trials.of(id);
    return own != null || !admitted.get(id) ? own : trials.of(referrers.applyAsInt(id));
  }

  boolean isUseful(int id) {
    return pages.judged(id).adds() || leading.get(id) || listing.get(id);
  }

  /** For a page that has been judged. */
  LinkedUrl arrival(int id) {
    return arrival(pages.store.row(id), kinds.of(id));
  }

  private LinkedUrl arrival(Row row, Kind kind) {
    UrlParts url = pages.url(row);
    int parent = RedirectChain.end(referrers.applyAsInt(row.id()), redirects::get, referrers);
    if (parent == 0 || !kinds.has(parent)) {
      return new LinkedUrl(row, url, kind, 0, true, false, false);
    }
    UrlParts from = pages.url(parent);
    boolean step = url.isStepFrom(from);
    boolean varies = step || url.narrows(from) || url.variesQueryOf(from);
    boolean continues = varies || (url.isAsDeepAs(from) && kinds.of(from) == kind);
    return new LinkedUrl(row, url, kind, parent, vouched.get(row.id()), step, continues);
  }

  /** A URL like /article?page=2 is always fetched, since only a few articles may have one. */
  private boolean isSecondPage(LinkedUrl next) {
    List<String> parameters = next.url().parameters();
    return parameters.size() == 1
        && parameters.get(0).endsWith("=2")
        && next.row().url().path().equals(pages.url(next.parent()).url().pathAndQuery())
        && pages.judged(next.parent()).adds();
  }

  private void creditTheWayTo(int id) {
    int steps = 0;
    for (int at = referrers.applyAsInt(id);
        at != 0 && steps < STEPS_OF_A_WAY && !pages.judged(at).adds() && !leading.get(at);
        at = referrers.applyAsInt(at)) {
      leading.set(at, steps == 0);
      Trial trial = trials.of(at);
      if (trial != null) {
        trial.reopen(false);
        trials.wake(trial);
      }
      steps += redirects.get(at) ? 0 : 1;
    }
  }
}
