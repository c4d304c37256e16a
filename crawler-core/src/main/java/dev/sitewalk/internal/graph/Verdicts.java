package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.result.Reason;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What became of each URL that a crawl met, by id. */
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
          Reason.UNLINKED);

  private static final int LISTED = 1;
  private static final int FIRST_REASON = 2;

  private final IntColumn states;
  private final IntColumn marks;
  private final IntColumn related;

  /** One more than the depth, so that zero can mean "none". */
  private IntColumn depths;

  private IntColumn referrers;

  public Verdicts() {
    this(name -> new IntColumn());
  }

  private Verdicts(Function<String, IntColumn> columns) {
    states = columns.apply("state");
    marks = columns.apply("marks");
    related = columns.apply("related");
    depths = columns.apply("depth");
    referrers = columns.apply("referrer");
  }

  public static Verdicts load(CrawlStore store) {
    return new Verdicts(store::column);
  }

  public void save(CrawlStore store) {
    Map.of(
            "state",
            states,
            "marks",
            marks,
            "related",
            related,
            "depth",
            depths,
            "referrer",
            referrers)
        .forEach(store::setColumn);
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

  public boolean has(int id, Mark mark) {
    return (marks.get(id) & mark.bit) != 0;
  }

  public void markIf(int id, Mark mark, boolean applies) {
    if (applies) {
      marks.set(id, marks.get(id) | mark.bit);
    }
  }

  /**
   * Returns what the reason refers to: a redirect's or canonical's target, the listed duplicate, or
   * the number of a trap.
   */
  public int related(int id) {
    return related.get(id);
  }

  public void relate(int id, int other) {
    related.set(id, other);
  }

  /** Returns the fewest clicks from the start, or -1 if only a seed leads here. */
  public int depth(int id) {
    return depths.get(id) - 1;
  }

  /** Returns the URL before this one on a shortest path, or 0. */
  public int referrer(int id) {
    return referrers.get(id);
  }

  void setPaths(IntColumn depths, IntColumn referrers) {
    this.depths = depths;
    this.referrers = referrers;
  }
}
