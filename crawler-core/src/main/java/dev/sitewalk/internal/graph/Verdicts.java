package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.RedirectChain;
import dev.sitewalk.result.Place;
import dev.sitewalk.result.Reason;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What became of each URL that a run met, by id, in columns. A verdict that refers to something is
 * set together with it.
 */
public final class Verdicts {
  /** A reason is stored as its place here, so new ones go at the end. */
  private static final List<Reason> STORED =
      List.of(
          Reason.ROBOTS,
          Reason.NOINDEX,
          Reason.CANONICAL,
          Reason.DUPLICATE,
          Reason.REDIRECT,
          Reason.HTTP_ERROR,
          Reason.FAILED,
          Reason.EXCLUDED,
          Reason.UNLISTED,
          Reason.NOFOLLOW,
          Reason.OUT_OF_SCOPE,
          Reason.MEDIA_TYPE,
          Reason.TRAP,
          Reason.TOO_LONG,
          Reason.LIMIT,
          Reason.SIGN_OUT,
          Reason.UNLINKED,
          Reason.SOFT_404,
          Reason.VIEW,
          Reason.LOCKED);

  private static final List<Place> STORED_PLACES =
      List.of(
          Place.CONTENT,
          Place.HEAD,
          Place.HEADER,
          Place.MENU,
          Place.SIDEBAR,
          Place.FOOTER,
          Place.TEMPLATE);

  private static final int LISTED = 1;
  private static final int FIRST_REASON = 2;

  private final Map<String, IntColumn> byName = new HashMap<>();
  private final IntColumn states;
  private final IntColumn marks;
  private final IntColumn redirects;
  private final IntColumn canonicals;
  private final IntColumn originals;
  private final IntColumn lookalikes;
  private final IntColumn traps;
  private final IntColumn views;
  private final IntColumn kinds;
  private final IntColumn namesakes;
  private final IntColumn places;
  private final IntColumn successors;

  /** One more than the depth, so that zero can mean "none". */
  private IntColumn depths;

  private IntColumn referrers;

  public Verdicts() {
    this(name -> new IntColumn());
  }

  /** Takes each column by its stored name. */
  public Verdicts(Function<String, IntColumn> stored) {
    Function<String, IntColumn> columns = name -> byName.computeIfAbsent(name, stored);
    states = columns.apply("state");
    marks = columns.apply("marks");
    redirects = columns.apply("redirect");
    canonicals = columns.apply("canonical");
    originals = columns.apply("original");
    lookalikes = columns.apply("lookalike");
    traps = columns.apply("trap");
    views = columns.apply("view");
    kinds = columns.apply("kind");
    namesakes = columns.apply("namesake");
    places = columns.apply("places");
    successors = columns.apply("successor");
    depths = columns.apply("depth");
    referrers = columns.apply("referrer");
  }

  /** Loads the marks alone. */
  public static Verdicts marksOnly(Bucket bucket) {
    return new Verdicts(name -> name.equals("marks") ? bucket.column(name) : new IntColumn());
  }

  public void save(Bucket bucket) {
    byName.forEach(bucket::setColumn);
  }

  public boolean isMet(int id) {
    return states.get(id) != 0;
  }

  public boolean isListed(int id) {
    return states.get(id) == LISTED;
  }

  /** Returns null if the URL is listed, or was not met. */
  public @Nullable Reason reason(int id) {
    int state = states.get(id);
    return state < FIRST_REASON ? null : STORED.get(state - FIRST_REASON);
  }

  /** Gives a URL its reason, or with null lists it. */
  public void set(int id, @Nullable Reason reason) {
    states.set(id, reason == null ? LISTED : FIRST_REASON + STORED.indexOf(reason));
  }

  /** Takes a URL out of the run, as if it had not been met. */
  public void forget(int id) {
    states.set(id, 0);
    marks.set(id, 0);
  }

  /** Returns the URLs met, in the order in which the store first saw them. */
  public IntStream ids() {
    return states.ids();
  }

  public IntStream ids(Reason reason) {
    return ids().filter(id -> reason(id) == reason);
  }

  public IntStream ids(Mark mark) {
    return marks.ids().filter(id -> has(id, mark));
  }

  public IntStream listed() {
    return ids().filter(this::isListed);
  }

  /** Returns whether a limit left some URL unfetched. */
  public boolean isCutShort() {
    return ids(Reason.LIMIT).findAny().isPresent();
  }

  public boolean has(int id, Mark mark) {
    return (marks.get(id) & mark.bit) != 0;
  }

  public void markIf(int id, Mark mark, boolean applies) {
    if (applies) {
      marks.set(id, marks.get(id) | mark.bit);
    }
  }

  public void unmark(int id, Mark mark) {
    marks.set(id, marks.get(id) & ~mark.bit);
  }

  /** The target is 0 if it is no HTTP URL. */
  public void setRedirect(int id, int target) {
    set(id, Reason.REDIRECT);
    redirects.set(id, target);
  }

  public boolean redirects(int id) {
    return reason(id) == Reason.REDIRECT;
  }

  /** Returns whether a URL answers with an error, or says "not found". */
  public boolean isDead(int id) {
    Reason reason = reason(id);
    return reason == Reason.HTTP_ERROR || reason == Reason.SOFT_404;
  }

  public int redirectTarget(int id) {
    return redirects.get(id);
  }

  /** Returns a URL, and each one that its redirects lead to. */
  public IntStream redirectChain(int id) {
    return RedirectChain.from(id, this::redirects, this::redirectTarget);
  }

  /** Returns where a URL's redirects end, which is the URL itself if it has none. */
  public int destination(int id) {
    return RedirectChain.end(id, this::redirects, this::redirectTarget);
  }

  public void setCanonical(int id, int canonical) {
    set(id, Reason.CANONICAL);
    canonicals.set(id, canonical);
  }

  /** Lists a page although it names another as canonical. */
  public void disregardCanonical(int id) {
    set(id, null);
    markIf(id, Mark.BAD_CANONICAL, true);
  }

  /** Returns the other page that a page names as canonical, disregarded or not, or 0. */
  public int canonical(int id) {
    return canonicals.get(id);
  }

  public void setDuplicate(int id, int original) {
    set(id, Reason.DUPLICATE);
    originals.set(id, original);
  }

  /** Returns the page that is listed in a duplicate's place, or that a view adds nothing to. */
  public int original(int id) {
    return originals.get(id);
  }

  /**
   * Returns the page that a redirect, a duplicate or a page that is not canonical stands for; 0 for
   * any other.
   */
  public int standsFor(int id) {
    Reason reason = reason(id);
    return reason == Reason.REDIRECT
        ? redirectTarget(id)
        : reason == Reason.CANONICAL
            ? canonical(id)
            : reason == Reason.DUPLICATE ? original(id) : 0;
  }

  /** Traps are numbered from 1. */
  public void setTrap(int id, int trap) {
    set(id, Reason.TRAP);
    traps.set(id, trap);
  }

  public int trap(int id) {
    return traps.get(id);
  }

  /** Leaves out a page that adds nothing to another. */
  public void setViewOf(int id, int original) {
    set(id, Reason.VIEW);
    originals.set(id, original);
  }

  /** Kinds are numbered from 1. */
  public void setKind(int id, int kind) {
    kinds.set(id, kind);
  }

  /** Returns 0 for a URL outside the site. */
  public int kind(int id) {
    return kinds.get(id);
  }

  /** The trials that leave views out are numbered from 1. */
  public void setView(int id, int rule) {
    set(id, Reason.VIEW);
    views.set(id, rule);
  }

  public int viewRule(int id) {
    return views.get(id);
  }

  public void setLookalike(int id, int first) {
    lookalikes.set(id, first);
  }

  /** Returns the listed page that a page is identical to, if it is listed all the same; else 0. */
  public int lookalike(int id) {
    return lookalikes.get(id);
  }

  public void setNamesake(int id, int first) {
    namesakes.set(id, first);
  }

  /** Returns the first listed page that has the same title, or 0 if this is that one. */
  public int namesake(int id) {
    return namesakes.get(id);
  }

  /** A page that was not reached has no original, so its gate takes that column. */
  public void setGate(int id, int gate) {
    originals.set(id, gate);
  }

  /** For a page that was not reached, returns the unfetched one that led to it last time, or 0. */
  public int gate(int id) {
    return originals.get(id);
  }

  public void setSuccessor(int id, int successor) {
    successors.set(id, successor);
  }

  /** Returns the listed page that has a lost page's content, or 0. */
  public int successor(int id) {
    return successors.get(id);
  }

  public void addPlace(int id, Place place) {
    places.set(id, places.get(id) | 1 << STORED_PLACES.indexOf(place));
  }

  /** Returns where pages have their links to a URL that is at fault, as far as an audit saw. */
  public Set<Place> places(int id) {
    return STORED_PLACES.stream()
        .filter(place -> (places.get(id) >> STORED_PLACES.indexOf(place) & 1) != 0)
        .collect(Collectors.toSet());
  }

  /** Returns the fewest clicks from the start, or -1 if only a seed leads here. */
  public int depth(int id) {
    return depths.get(id) - 1;
  }

  /** Returns the URL before this one on a shortest path, or 0. */
  public int referrer(int id) {
    return referrers.get(id);
  }

  /** Returns the start URL and its redirects. */
  public IntStream starts() {
    return ids().filter(this::isStart);
  }

  public boolean isStart(int id) {
    return isMet(id) && depth(id) == 0 && referrer(id) == 0;
  }

  /** Returns a URL, and each one before it on its shortest path. */
  public IntStream wayBack(int id) {
    BitSet passed = new BitSet();
    return IntStream.iterate(id, step -> step != 0 && !passed.get(step), this::referrer)
        .peek(passed::set);
  }

  /** Returns the page whose link leads to a URL, past any redirects between them, or 0. */
  public int holder(int id) {
    return RedirectChain.end(referrer(id), this::redirects, this::referrer);
  }

  /** Returns whether a page's link leads to a URL, rather than only a seed or its redirects. */
  public boolean isLinked(int id) {
    int holder = holder(id);
    return holder == 0 ? has(id, Mark.LINKED) : !redirects(holder) || has(holder, Mark.LINKED);
  }

  void setPaths(IntColumn depths, IntColumn referrers) {
    this.depths = depths;
    this.referrers = referrers;
    byName.put("depth", depths);
    byName.put("referrer", referrers);
  }
}
