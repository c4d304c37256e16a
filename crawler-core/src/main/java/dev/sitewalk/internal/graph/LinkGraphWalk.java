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
import dev.sitewalk.result.PageKind;
import dev.sitewalk.result.Reason;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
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

  private final LinkGraph graph;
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

  /** The pages to which a shorter way has turned up since, as behind a redirect. */
  private final IdDeque shortened;

  private final BitSet isShortened = new BitSet();
  private final LinkFollower.LinkVisitor visitor = new LinkVisitor();
  private @Nullable Outcomes outcomes;
  private @Nullable Row held;
  private boolean seedsAdded;
  private boolean anySeedWalked;
  private int waiting;
  private int children;
  private int missingCount;

  /**
   * Begins at the graph's roots. {@code visited} tells the pages whose links it may follow by
   * itself.
   */
  public LinkGraphWalk(LinkGraph graph, IntPredicate visited) {
    this(graph, graph.newFollower(), visited, graph.classifier());
  }

  private LinkGraphWalk(
      LinkGraph graph,
      LinkFollower follower,
      IntPredicate visited,
      BiConsumer<Row, Verdicts> classifier) {
    this.graph = graph;
    this.store = graph.store();
    this.follower = follower;
    this.visited = visited;
    this.classifier = classifier;
    this.queue = store.newDeque();
    this.shortened = store.newDeque();
    verdicts.setPaths(follower.depths, follower.referrers);
    for (int root : graph.roots()) {
      follower.beginAtRoot(root);
      offer(root, LinkFollower.Way.SHORTER);
    }
  }

  /**
   * Returns the next URL to be fetched, or null.
   *
   * @param mayWait whether some pages that were taken are yet to be {@link #follow}ed, so that
   *     their samples may rule it out
   */
  public @Nullable Row take(boolean mayWait) {
    while (held != null || !queue.isEmpty()) {
      Row row = held != null ? held : store.row(queue.pollFirst());
      Sampler.Turn turn = follower.decide(row, mayWait);
      held = mayWait && turn == Sampler.Turn.WAIT ? row : null;
      if (held != null) {
        break;
      }
      queued.clear(row.id());
      waiting--;
      // That stays its reason unless it is fetched and classified.
      verdicts.set(row.id(), Reason.LIMIT);
      if (turn != Sampler.Turn.SET_ASIDE) {
        done.set(row.id());
        undecided.set(row.id(), turn == Sampler.Turn.WAIT);
        return row;
      }
    }
    return null;
  }

  /** Judges a page that was taken, and follows its links. */
  public void follow(Row row) {
    int id = row.id();
    classifier.accept(row, verdicts);
    children = 0;
    follower.follow(row, visitor);
    verdicts.markIf(id, Mark.FETCHED, true);
    verdicts.markIf(
        id,
        Mark.HUB,
        children >= HUB_CHILDREN || (follower.clicks(id) == 0 && !verdicts.has(id, Mark.SEED)));
  }

  /**
   * Adds the URLs that were set aside and are now worth fetching, or else the seeds. Returns
   * whether there are any.
   */
  public boolean refill() {
    follower.release().forEach(id -> offer(id, LinkFollower.Way.BETTER));
    if (queue.isEmpty() && !seedsAdded) {
      seedsAdded = true;
      for (int id : graph.seedsInOrder().toArray()) {
        addSeed(id, graph.allSeeds().roleOf(id, done::get), graph.scope().refusal(id));
      }
    }
    return !queue.isEmpty();
  }

  /** Walks on through the visited pages until nothing is left. */
  public LinkGraphWalk finish() {
    walk();
    // A shorter way is passed on to the pages behind it, which a depth limit may then admit.
    for (int id = shortened.pollFirst(); id != IdDeque.NONE; id = shortened.pollFirst()) {
      isShortened.clear(id);
      follower.follow(store.row(id), visitor);
      if (!queue.isEmpty()) {
        walk();
      }
    }
    if (anySeedWalked) {
      measureFromStart();
    }
    return this;
  }

  /** Returns how many URLs are yet to be taken. */
  public int waiting() {
    return waiting;
  }

  /** Returns the kinds that have taken the most requests so far. */
  public List<PageKind> busiestKinds() {
    return follower.busiestKinds();
  }

  /** Returns the fewest clicks from the start or a seed. */
  public int clicks(int id) {
    return follower.clicks(id);
  }

  /** It looks as far ahead as a crawl does, so that both choose the same samples. */
  private void walk() {
    Deque<Row> taken = new ArrayDeque<>();
    while (true) {
      Row next = taken.size() < LinkFollower.LOOK_AHEAD ? take(!taken.isEmpty()) : null;
      if (next != null) {
        taken.addLast(next.ifSmall());
      } else if (!taken.isEmpty()) {
        followIfVisited(taken.removeFirst());
      } else if (!refill()) {
        return;
      }
    }
  }

  private void followIfVisited(Row row) {
    if (visited.test(row.id())) {
      follow(row.record() == null ? store.row(row.id()) : row);
    } else {
      missing.set(missingCount++, row.id());
    }
  }

  private void addSeed(int id, SeedSet.Role role, @Nullable Reason refusal) {
    if (role == SeedSet.Role.KNOWN) {
      return;
    }
    verdicts.markIf(id, Mark.SEED, true);
    verdicts.markIf(id, Mark.DRAFT, role == SeedSet.Role.DRAFT);
    verdicts.markIf(id, Mark.UNLINKED_SHELL, role == SeedSet.Role.SHELL);
    if (refusal != null || role == SeedSet.Role.DRAFT || role == SeedSet.Role.SHELL) {
      verdicts.set(
          id, refusal != null ? refusal : requireNonNullElse(verdicts.reason(id), Reason.UNLINKED));
    } else {
      anySeedWalked = true;
      follower.beginAtSeed(id, role);
      offer(id, LinkFollower.Way.SHORTER);
    }
  }

  /**
   * Seeds count as roots for the depth limit, but a page's depth is from the start alone. That
   * takes a second walk.
   */
  private void measureFromStart() {
    LinkFollower fresh = new LinkFollower(follower);
    LinkGraphWalk fromStart =
        new LinkGraphWalk(graph, fresh, id -> verdicts.has(id, Mark.FETCHED), (row, unused) -> {});
    fromStart.seedsAdded = true;
    fromStart.finish();
    verdicts
        .ids()
        .filter(id -> !fromStart.done.get(id) && (done.get(id) || fresh.depths.get(id) == 0))
        .forEach(
            id -> {
              fresh.depths.set(id, 0);
              fresh.referrers.set(id, follower.referrers.get(id));
            });
    verdicts.setPaths(fresh.depths, fresh.referrers);
  }

  private void offer(int id, LinkFollower.Way way) {
    if (!done.get(id) && !queued.get(id) && !follower.isSetAside(id)) {
      queued.set(id);
      waiting++;
      queue.addLast(id);
    } else if (way == LinkFollower.Way.SHORTER
        && verdicts.has(id, Mark.FETCHED)
        && !isShortened.get(id)) {
      isShortened.set(id);
      shortened.addLast(id);
    }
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

  /**
   * Returns whether an hreflang link, or a pattern or parameter that the user keeps, says that a
   * URL is a page. A seed says only that it exists.
   */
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
      // If one link is nofollow and another is beyond the depth limit, report the limit.
      if (!verdicts.isMet(target) || verdicts.reason(target) == Reason.NOFOLLOW) {
        verdicts.set(target, reason);
      }
    }
  }
}
