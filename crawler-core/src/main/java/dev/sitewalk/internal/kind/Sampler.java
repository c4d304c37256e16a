package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.RedirectChain;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.PageKind;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which URLs are worth fetching, by what the pages of their kind have added so far. It
 * learns from pages in the order in which a crawl or a walk meets them.
 */
public final class Sampler {
  /** A list's page is useful if it leads to a real page, directly or through one other. */
  private static final int STEPS_OF_A_WAY = 2;

  final CrawlStore store;
  final Kinds kinds = new Kinds();
  final Trials trials = new Trials(kinds.patterns);
  final Judgement.Column judged = new Judgement.Column();
  final PageJudge judge;

  /** The pages that have been judged, by their place in the order. */
  private final IntColumn order = new IntColumn();

  /** The pages that are the first way to one that adds something. */
  final BitSet leading = new BitSet();

  /** The pages that list items that no other page of their kind had. */
  private final BitSet listing = new BitSet();

  private final RecentRows rows;
  private final IntUnaryOperator referrers;
  private final ListPages lists;
  private final BitSet met = new BitSet();
  private final BitSet vouched = new BitSet();
  private final BitSet inContent = new BitSet();
  private final BitSet redirects = new BitSet();
  private final BitSet admitted = new BitSet();
  private final BitSet underWay = new BitSet();
  private int count;

  /** What becomes of a URL whose turn has come. */
  public enum Turn {
    FETCH,
    /**
     * Samples that are under way may rule it out. If it is fetched all the same, it is one more.
     */
    WAIT,
    /** It is not fetched, unless it is {@link #release}d or a better link leads to it. */
    SET_ASIDE
  }

  /** {@code referrers} gives the URL before each on its shortest way. */
  public Sampler(CrawlStore store, IntUnaryOperator referrers, boolean followsNofollow) {
    this.store = store;
    this.referrers = referrers;
    this.rows = new RecentRows(store);
    this.judge = new PageJudge(judged, kinds, rows, followsNofollow);
    this.lists = new ListPages(store, kinds, judged, followsNofollow);
  }

  /** Has a URL fetched whatever its kind has shown. */
  public void admit(int id) {
    admitted.set(id);
    if (trials.isSetAside(id)) {
      trials.withdraw(id);
    }
  }

  /** Hears of a URL that may be fetched. */
  public void meet(int id) {
    if (!met.get(id)) {
      met.set(id);
      kinds.patterns.count(rows.parts(id));
    }
  }

  /**
   * Hears of a link that may be followed. A better link than any before gives its URL a new turn.
   */
  public void linked(int source, int target, LinkKind kind) {
    meet(target);
    boolean vouches =
        kind.costsNoClick()
            ? vouched.get(source)
            : !vouched.get(target) && vouchesForItsLinks(source);
    boolean content =
        kind != LinkKind.NAVIGATION && (!kind.costsNoClick() || inContent.get(source));
    if ((vouches && !vouched.get(target)) || (content && !inContent.get(target))) {
      vouched.set(target, vouches || vouched.get(target));
      inContent.set(target, content || inContent.get(target));
      if (trials.isSetAside(target)) {
        trials.withdraw(target);
      }
    }
    if (kind.costsNoClick()) {
      admit(target);
    }
  }

  /** Returns whether a page's links say that their targets are real. */
  private boolean vouchesForItsLinks(int id) {
    Judgement page = judged.of(id);
    return referrers.applyAsInt(id) == 0
        || (page.contribution() == Contribution.CONTENT && !page.isMixed());
  }

  public boolean isSetAside(int id) {
    return trials.isSetAside(id);
  }

  /** Returns whether a page's content links to a URL, and not only menus. */
  public boolean isLinkedInContent(int id) {
    return inContent.get(id);
  }

  /**
   * Decides on a URL.
   *
   * @param mayWait whether the caller will ask again after a {@link Turn#WAIT}
   */
  public Turn decide(Row row, boolean mayWait) {
    if (admitted.get(row.id())) {
      return Turn.FETCH;
    }
    UrlParts url = rows.parts(row);
    LinkedUrl next = arrival(row, url, kinds.of(url));
    int parent = next.parent();
    if (parent == 0 || isSecondPage(next)) {
      return Turn.FETCH;
    }
    Trial trial =
        trials.choose(next, rows.parts(parent), standingOf(parent), inContent.get(row.id()));
    trial.noteParent(parent);
    boolean postponed = trial.type == Trial.Type.COMBINATION && !trial.isProven();
    boolean waits = !postponed && !trial.isClosed() && trial.room() <= 0;
    // The links that are yet to be followed may show its pattern, and spare samples under another.
    boolean early =
        !postponed && !trial.isClosed() && !trial.isProven() && kinds.patterns.isUnsettled(url);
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
    UrlParts url = rows.parts(row);
    LinkedUrl page = arrival(row, url, kinds.assign(id, url));
    if (row.digest().isKnown()) {
      kinds.siteTitles.learn(row.digest());
      page.kind().titles.learn(row.digest());
    }
    Contribution contribution = judge.judge(page, true).contribution();

    order.set(count++, id);
    redirects.set(id, row.answer().redirectTarget() != 0);
    page.kind().count(contribution);

    Trial trial = underWay.get(id) ? trials.of(id) : null;
    listing.set(id, lists.showsNewItems(page, trial));
    if (trial != null) {
      trial.finish(id, contribution, isUseful(id));
      trials.wake(trial);
    }
    if (contribution.adds()
        && row.directives().noindex() == null
        && (contribution == Contribution.CONTENT || !page.continues())) {
      creditTheWayTo(id);
    }
  }

  /** Returns the kinds that have taken the most requests so far. */
  public List<PageKind> busiestKinds() {
    return kinds.busiest(id -> store.url(id).toString());
  }

  /**
   * Returns whether the language versions that a page names are to be fetched whatever their kind.
   * Those of a trap's or a view's pages are not, since they would carry the trap on.
   */
  public boolean mayNameVersions(int id) {
    return judged.of(id).adds()
        || (vouched.get(id) && (judged.of(id).original() == 0 || judged.of(id).isCopy()));
  }

  /** Returns the trial that has sampled a URL, or the page whose canonical or redirect it is. */
  @Nullable Trial trialOf(int id) {
    Trial own = trials.of(id);
    return own != null || !admitted.get(id) ? own : trials.of(referrers.applyAsInt(id));
  }

  /** Returns the pages that have been judged, in that order. */
  IntStream inOrder() {
    return IntStream.range(0, count).map(order::get);
  }

  boolean isUseful(int id) {
    return judged.of(id).adds() || leading.get(id) || listing.get(id);
  }

  /** For a page that has been judged. */
  LinkedUrl arrival(int id) {
    Row row = store.row(id);
    return arrival(row, rows.parts(row), kinds.of(id));
  }

  private LinkedUrl arrival(Row row, UrlParts url, Kind kind) {
    int parent = RedirectChain.end(referrers.applyAsInt(row.id()), redirects::get, referrers);
    if (parent == 0 || !kinds.has(parent)) {
      return new LinkedUrl(row, url, kind, 0, true, false, false);
    }
    UrlParts from = rows.parts(parent);
    boolean step = url.isStepFrom(from);
    boolean continues =
        step
            || url.narrows(from)
            || url.variesQueryOf(from)
            || (url.isAsDeepAs(from) && kinds.of(from).number == kind.number);
    return new LinkedUrl(row, url, kind, parent, vouched.get(row.id()), step, continues);
  }

  /**
   * Returns whether a URL is like /article?page=2, linked from /article. It is always fetched,
   * since only a few articles may have a real second page.
   */
  private boolean isSecondPage(LinkedUrl next) {
    List<String> parameters = next.url().parameters();
    return parameters.size() == 1
        && parameters.get(0).endsWith("=2")
        && next.row().url().path().equals(rows.parts(next.parent()).url().pathAndQuery())
        && judged.of(next.parent()).adds();
  }

  private Trials.Parent standingOf(int id) {
    if (judged.of(id).adds()) {
      return Trials.Parent.USEFUL;
    }
    if (judged.of(id).isMixed()) {
      return Trials.Parent.MIXED;
    }
    return isUseful(id) && !judged.of(id).isFiltered()
        ? Trials.Parent.USEFUL
        : Trials.Parent.USELESS;
  }

  private void creditTheWayTo(int id) {
    int steps = 0;
    for (int at = referrers.applyAsInt(id);
        at != 0 && steps < STEPS_OF_A_WAY && !judged.of(at).adds() && !leading.get(at);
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
