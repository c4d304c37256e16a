package dev.sitewalk.internal.graph;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.kind.Outcomes;
import dev.sitewalk.internal.kind.Sampler;
import dev.sitewalk.internal.seed.SeedSet;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IdDeque;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.Reason;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A breadth-first walk over the stored links. It alone decides depths and which URLs are sampled,
 * so they depend on the site and not on the order or timing of the crawl. What it reaches but the
 * crawl has not visited is {@link #missing}, and the crawl goes on with that.
 */
public final class LinkGraphWalk {
  private static final int HUB_CHILDREN = 10;

  private final CrawlStore store;
  private final LinkFollower follower;
  private final IntPredicate visited;
  private final BiConsumer<Row, Verdicts> classifier;
  private final Verdicts verdicts = new Verdicts();
  private final BitSet done = new BitSet();
  private final IntColumn missing = new IntColumn();
  private final BitSet undecided = new BitSet();

  private final IdDeque queue;
  private final BitSet queued = new BitSet();

  /** The pages that have been taken, and whose links are yet to be followed. */
  private final Deque<Row> taken = new ArrayDeque<>();

  /** The pages to which a shorter way has turned up since, as behind a redirect. */
  private final IdDeque shortened;

  private final BitSet isShortened = new BitSet();
  private final LinkFollower.LinkVisitor visitor = new LinkVisitor();
  private @Nullable Outcomes outcomes;
  private int children;
  private int missingCount;

  /** The classifier gives each visited page the verdict that its own facts call for. */
  LinkGraphWalk(
      CrawlStore store,
      LinkFollower follower,
      IntPredicate visited,
      BiConsumer<Row, Verdicts> classifier) {
    this.store = store;
    this.follower = follower;
    this.visited = visited;
    this.classifier = classifier;
    this.queue = store.newDeque();
    this.shortened = store.newDeque();
    verdicts.setPaths(follower.depths, follower.referrers);
  }

  /** Adds a URL to walk from. */
  void addRoot(int id) {
    follower.beginAtRoot(id);
    offer(id, LinkFollower.Way.SHORTER);
  }

  /** Returns whether the walk has taken a URL to be fetched. */
  boolean hasTaken(int id) {
    return done.get(id);
  }

  /** Adds a seed, and returns whether there is anything more to walk. */
  boolean addSeed(int id, SeedSet.Role role, @Nullable Reason refusal) {
    if (role == SeedSet.Role.KNOWN) {
      return false;
    }
    verdicts.markIf(id, Mark.SEED, true);
    verdicts.markIf(id, Mark.DRAFT, role == SeedSet.Role.DRAFT);
    verdicts.markIf(id, Mark.UNLINKED_SHELL, role == SeedSet.Role.SHELL);
    if (refusal != null || role == SeedSet.Role.DRAFT || role == SeedSet.Role.SHELL) {
      verdicts.set(
          id, refusal != null ? refusal : requireNonNullElse(verdicts.reason(id), Reason.UNLINKED));
      return false;
    }
    follower.beginAtSeed(id, role);
    offer(id, LinkFollower.Way.SHORTER);
    return true;
  }

  /**
   * Seeds count as roots for the depth limit, but a page's depth is from the start alone. That
   * takes a second walk.
   */
  LinkGraphWalk withDepthsFrom(IntStream start) {
    LinkFollower fresh = new LinkFollower(follower);
    LinkGraphWalk fromStart =
        new LinkGraphWalk(store, fresh, id -> verdicts.has(id, Mark.FETCHED), (row, unused) -> {});
    start.forEach(fromStart::addRoot);
    fromStart.walk().shorten();
    verdicts
        .ids()
        .filter(id -> !fromStart.done.get(id) && (done.get(id) || fresh.depths.get(id) == 0))
        .forEach(
            id -> {
              fresh.depths.set(id, 0);
              fresh.referrers.set(id, follower.referrers.get(id));
            });
    verdicts.setPaths(fresh.depths, fresh.referrers);
    return this;
  }

  /** Returns the fewest clicks from the start or a seed. */
  public int clicks(int id) {
    return follower.clicks(id);
  }

  /** Walks on until nothing is left, in the very order of a breadth-first crawl. */
  LinkGraphWalk walk() {
    do {
      for (int id = queue.pollFirst();
          id != IdDeque.NONE || !taken.isEmpty();
          id = queue.pollFirst()) {
        if (id == IdDeque.NONE) {
          followNext();
        } else {
          take(store.row(id));
        }
      }
      follower.release().forEach(id -> offer(id, LinkFollower.Way.BETTER));
    } while (!queue.isEmpty());
    return this;
  }

  /** Passes each shorter way on to the pages behind it, which a depth limit may then admit. */
  LinkGraphWalk shorten() {
    for (int id = shortened.pollFirst(); id != IdDeque.NONE; id = shortened.pollFirst()) {
      isShortened.clear(id);
      follower.follow(store.row(id), visitor);
      if (!queue.isEmpty()) {
        walk();
      }
    }
    return this;
  }

  private void offer(int id, LinkFollower.Way way) {
    if (!done.get(id) && !queued.get(id) && !follower.isSetAside(id)) {
      queued.set(id);
      queue.addLast(id);
    } else if (way == LinkFollower.Way.SHORTER
        && verdicts.has(id, Mark.FETCHED)
        && !isShortened.get(id)) {
      isShortened.set(id);
      shortened.addLast(id);
    }
  }

  private void take(Row row) {
    int id = row.id();
    Sampler.Turn turn = follower.decide(row, !taken.isEmpty());
    while (turn == Sampler.Turn.WAIT && !taken.isEmpty()) {
      followNext();
      turn = follower.decide(row, !taken.isEmpty());
    }
    queued.clear(id);
    verdicts.set(id, Reason.LIMIT);
    if (turn != Sampler.Turn.SET_ASIDE) {
      done.set(id);
      undecided.set(id, turn == Sampler.Turn.WAIT);
      taken.addLast(row.ifSmall());
    }
    if (taken.size() == LinkFollower.LOOK_AHEAD) {
      followNext();
    }
  }

  private void followNext() {
    Row held = taken.removeFirst();
    int id = held.id();
    if (!visited.test(id)) {
      missing.set(missingCount++, id);
      return;
    }
    Row row = held.record() == null ? store.row(id) : held;
    classifier.accept(row, verdicts);
    children = 0;
    follower.follow(row, visitor);
    verdicts.markIf(id, Mark.FETCHED, true);
    verdicts.markIf(
        id,
        Mark.HUB,
        children >= HUB_CHILDREN || (follower.clicks(id) == 0 && !verdicts.has(id, Mark.SEED)));
  }

  /** Returns the URLs that should be fetched and have not been, in the walk's order. */
  public IntStream missing() {
    return IntStream.range(0, missingCount).map(missing::get);
  }

  /** Returns whether a seed, an hreflang link or a kept parameter says that a URL is a page. */
  public boolean isDeclared(int id) {
    return follower.declared.get(id);
  }

  /** Returns whether a page's content links to a URL, and not only menus. */
  public boolean isLinkedInContent(int id) {
    return requireNonNull(follower.sampler).isLinkedInContent(id);
  }

  /** Returns whether the crawl has asked for a URL, be it one that this walk has set aside. */
  public boolean wasFetched(int id) {
    return visited.test(id);
  }

  public boolean isSetAside(int id) {
    return follower.isSetAside(id);
  }

  /** The same, less the seeds, which say only that a URL exists. */
  public boolean isNamedAsPage(int id) {
    return follower.namedAsPages.get(id);
  }

  /** Returns whether samples that are missing may yet rule this URL out. */
  public boolean awaitsSamples(int id) {
    return undecided.get(id);
  }

  public Verdicts verdicts() {
    return verdicts;
  }

  /** Returns what the kinds mean for each URL of the site. The walk cannot go on afterwards. */
  public Outcomes outcomes() {
    if (outcomes == null) {
      outcomes =
          new Outcomes(
              requireNonNull(follower.sampler),
              id -> verdicts.isMet(id) && verdicts.reason(id) != Reason.OUT_OF_SCOPE);
    }
    return outcomes;
  }

  private final class LinkVisitor implements LinkFollower.LinkVisitor {
    @Override
    public void followed(int target, LinkFollower.Way way, boolean free) {
      verdicts.markIf(target, Mark.LINKED, !free && follower.referrers.get(target) == 0);
      if (way != LinkFollower.Way.NO_BETTER) {
        offer(target, way);
        children++;
      }
    }

    @Override
    public void refused(int target, Reason reason) {
      // A link that would be followed but for a limit says more than one that would not be.
      if (!verdicts.isMet(target) || verdicts.reason(target) == Reason.NOFOLLOW) {
        verdicts.set(target, reason);
      }
    }
  }
}
