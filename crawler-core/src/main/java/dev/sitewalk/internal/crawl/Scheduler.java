package dev.sitewalk.internal.crawl;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.frontier.Candidate;
import dev.sitewalk.frontier.Discovery;
import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.graph.Decision;
import dev.sitewalk.internal.graph.LinkFollower;
import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IdDeque;
import dev.sitewalk.internal.store.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is left to do: feeds the frontier with the links that the rules admit, and takes URLs from
 * it within the page budget.
 */
final class Scheduler {
  private static final int DOUBTFUL_PER_PASS = 32;

  private final CrawlStore store;
  private final Frontier frontier;
  private final LinkGraph graph;
  private final LinkFollower follower;
  private final int maxPages;
  private final BitSet waiting = new BitSet();
  private final BitSet taken = new BitSet();
  private final BitSet forced = new BitSet();
  private int held = IdDeque.NONE;
  private int waitingCount;
  private int takenCount;
  private int passes;
  private long trapAllowance;

  private @Nullable LinkGraphWalk lastWalk;

  /** Starts from the graph's roots. */
  Scheduler(LinkGraph graph, Frontier frontier, int maxPages) {
    this.store = graph.store();
    this.graph = graph;
    this.frontier = frontier;
    this.follower = graph.newFollower();
    this.maxPages = maxPages;
    offerRoots(graph.rootIds());
  }

  /**
   * Gives a drained frontier the seeds, or else what a walk of the visited pages misses. Returns
   * whether there was anything.
   */
  boolean refill(IntPredicate visited) {
    lastWalk = null;
    if (hasBudget() && offerRoots(graph.seeds())) {
      return true;
    }
    LinkGraphWalk walk = graph.walk(visited);
    boolean more = hasBudget() && offerMissing(walk);
    lastWalk = more ? null : walk;
    return more;
  }

  /** Returns the walk that found nothing more to do. */
  LinkGraphWalk finalWalk() {
    return requireNonNull(lastWalk);
  }

  boolean isFirstInFirstOut() {
    return frontier.isFirstInFirstOut();
  }

  int waiting() {
    return waitingCount;
  }

  private boolean hasBudget() {
    return takenCount < maxPages;
  }

  /** Offers URLs to start from, and returns whether any was still to be visited. */
  private boolean offerRoots(IntStream ids) {
    return offer(
        ids.filter(id -> !taken.get(id) && !forced.get(id)),
        id -> {
          forced.set(id);
          follower.beginAtRoot(id);
        });
  }

  /**
   * Offers what a walk found missing, and returns whether there was any.
   *
   * <p>The walk cannot know that unfetched pages behind useless ones are useless too, so those are
   * offered a batch at a time. The batches double, and so does the crawl's patience with what looks
   * like a trap in its own order, which keeps the passes few.
   */
  private boolean offerMissing(LinkGraphWalk walk) {

    long scale = 1L << Math.min(passes++, 30);
    AtomicLong doubtful = new AtomicLong(DOUBTFUL_PER_PASS * scale);
    trapAllowance = passes < 3 ? 0 : scale;
    IntPredicate inBatch = id -> !walk.isDoubtful(id) || doubtful.decrementAndGet() >= 0;
    return force(walk, id -> !walk.awaitsSamples(id) && inBatch.test(id)) || force(walk, inBatch);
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

  /** Offers the links of a visited page. */
  void offerLinks(Row page) {
    List<Candidate> candidates = new ArrayList<>();
    AtomicInteger links = new AtomicInteger();
    follower.follow(
        page,
        (target, way, free) -> {
          links.setPlain(links.getPlain() + 1);
          if (!taken.get(target) && !follower.isView(target)) {
            candidates.add(candidate(target));
          }
        });
    frontier.add(new Discovery(page.id(), links.get(), candidates));
  }

  /**
   * Returns the next URL to visit, or null.
   *
   * @param mayWait whether requests are under way, so that a URL can wait for the samples that may
   *     rule it out
   */
  @Nullable Row take(boolean mayWait) {
    while (hasBudget()) {
      int id = held != IdDeque.NONE ? held : frontier.next().orElse(IdDeque.NONE);
      held = IdDeque.NONE;
      if (id == IdDeque.NONE) {
        break;
      }
      if (waiting.get(id)) {
        Row row = store.row(id);
        Decision decision = forced.get(id) ? Decision.FETCH : follower.decide(row);
        if (mayWait && decision.equals(Decision.WAIT)) {
          held = id;
          break;
        }
        waiting.clear(id);
        waitingCount--;
        if (!(decision instanceof Decision.View)
            && (!decision.equals(Decision.TRAP) || trapAllowance-- > 0)) {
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
