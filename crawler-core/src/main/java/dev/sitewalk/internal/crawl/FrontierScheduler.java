package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.frontier.Candidate;
import dev.sitewalk.frontier.Discovery;
import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.graph.LinkFollower;
import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.kind.Sampler;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IdDeque;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.PageKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a frontier with the links that the rules admit, and takes URLs from it within the page
 * budget.
 */
final class FrontierScheduler implements Scheduler {

  private final CrawlStore store;
  private final Frontier frontier;
  private final LinkGraph graph;
  private final LinkFollower follower;
  private final int maxPages;
  private final BitSet waiting = new BitSet();
  private final BitSet taken = new BitSet();
  private final BitSet forced = new BitSet();
  private int held = IdDeque.NONE;
  private boolean seedsOffered;
  private int waitingCount;
  private int takenCount;

  private @Nullable LinkGraphWalk lastWalk;

  /** Starts from the graph's roots. */
  FrontierScheduler(LinkGraph graph, Frontier frontier, int maxPages) {
    this.store = graph.store();
    this.graph = graph;
    this.frontier = frontier;
    this.follower = graph.newFollower();
    this.maxPages = maxPages;
    offer(
        graph.rootIds(),
        id -> {
          forced.set(id);
          follower.beginAtRoot(id);
        });
  }

  /**
   * Gives a drained frontier the URLs that were set aside and are now worth fetching, or the seeds,
   * or else what a walk of the visited pages misses. Returns whether there was anything.
   */
  @Override
  public boolean refill(IntPredicate visited) {
    lastWalk = null;
    if (hasBudget()
        && (offer(follower.release().stream().mapToInt(id -> id), id -> {}) || offerSeeds())) {
      return true;
    }
    LinkGraphWalk walk = graph.walk(visited);
    boolean more = hasBudget() && offerMissing(walk);
    lastWalk = more ? null : walk;
    return more;
  }

  @Override
  public LinkGraphWalk finalWalk() {
    return requireNonNull(lastWalk);
  }

  @Override
  public boolean isFirstInFirstOut() {
    return frontier.isFirstInFirstOut();
  }

  @Override
  public List<PageKind> busiestKinds() {
    return follower.busiestKinds();
  }

  @Override
  public int waiting() {
    return waitingCount;
  }

  private boolean hasBudget() {
    return takenCount < maxPages;
  }

  private boolean offerSeeds() {
    boolean first = !seedsOffered;
    seedsOffered = true;
    return first
        && offer(
            graph.seeds(taken::get).filter(id -> !forced.get(id)),
            id -> {
              forced.set(id);
              follower.beginAtSeed(id, graph.allSeeds().roleOf(id, taken::get));
            });
  }

  /** Offers what a walk found missing, the samples first, and returns whether there was any. */
  private boolean offerMissing(LinkGraphWalk walk) {
    return force(walk, id -> !walk.awaitsSamples(id)) || force(walk, id -> true);
  }

  /** A URL is forced once only, so that a frontier that drops URLs cannot cause an endless loop. */
  private boolean force(LinkGraphWalk walk, IntPredicate wanted) {
    return offer(
        walk.missing().filter(id -> !taken.get(id) && !forced.get(id)).filter(wanted),
        id -> {
          forced.set(id);
          follower.begin(id, walk.clicks(id), walk.verdicts().referrer(id));
        });
  }

  /**
   * Does nothing: this scheduler always ends with a new walk, so the order of pages does not
   * matter.
   */
  @Override
  public void noteDisorder() {}

  @Override
  public void offerLinks(Row page) {
    List<Candidate> candidates = new ArrayList<>();
    AtomicInteger links = new AtomicInteger();
    follower.follow(
        page,
        (target, way, free) -> {
          links.setPlain(links.getPlain() + 1);
          if (!taken.get(target) && !follower.isSetAside(target)) {
            candidates.add(candidate(target));
          }
        });
    frontier.add(new Discovery(page.id(), links.get(), candidates));
  }

  @Override
  public @Nullable Row take(boolean mayWait) {
    while (hasBudget()) {
      int id = held != IdDeque.NONE ? held : frontier.next().orElse(IdDeque.NONE);
      held = IdDeque.NONE;
      if (id == IdDeque.NONE) {
        break;
      }
      if (waiting.get(id)) {
        Row row = store.row(id);
        Sampler.Turn turn = follower.decide(row, mayWait);
        if (mayWait && turn == Sampler.Turn.WAIT) {
          held = id;
          break;
        }
        waiting.clear(id);
        waitingCount--;
        if (turn != Sampler.Turn.SET_ASIDE) {
          taken.set(id);
          takenCount++;
          return row;
        }
      }
    }
    return null;
  }

  private boolean offer(IntStream ids, IntConsumer prepare) {
    List<Candidate> candidates = new ArrayList<>();
    ids.forEach(
        id -> {
          prepare.accept(id);
          candidates.add(candidate(id));
        });
    frontier.add(new Discovery(Discovery.START, candidates.size(), candidates));
    return !candidates.isEmpty();
  }

  private Candidate candidate(int id) {
    boolean isNew = !waiting.get(id);
    if (isNew) {
      waiting.set(id);
      waitingCount++;
    }
    return new Offer(store, id, follower.clicks(id), isNew);
  }

  private record Offer(CrawlStore store, int id, int clicks, boolean isNew) implements Candidate {
    @Override
    public String url() {
      return store.url(id).toString();
    }
  }
}
