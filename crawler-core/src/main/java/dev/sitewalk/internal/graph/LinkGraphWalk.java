package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IdDeque;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.Reason;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A breadth-first walk over the stored links. It alone decides depths and traps, so they depend on
 * the site and not on the order or timing of the crawl. What it reaches but the crawl has not
 * visited is {@link #missing}, and the crawl goes on with that.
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
  private final Map<Decision.View, Integer> viewRules = new LinkedHashMap<>();
  private IdDeque thisLevel;
  private IdDeque nextLevel;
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
    this.thisLevel = store.newDeque();
    this.nextLevel = store.newDeque();
    verdicts.setPaths(follower.depths, follower.referrers);
  }

  /** Adds a URL to walk from. */
  void addRoot(int id) {
    follower.beginAtRoot(id);
    thisLevel.addLast(id);
  }

  /** Adds a seed: a root like any other, unless the scope refuses it. */
  void addSeed(int id, @Nullable Reason refusal) {
    verdicts.markIf(id, Mark.SEED, true);
    if (refusal == null) {
      addRoot(id);
    } else {
      verdicts.set(id, refusal);
    }
  }

  /**
   * Seeds count as roots for the depth limit, but a page's depth is from the start alone. That
   * takes a second walk.
   */
  LinkGraphWalk withDepthsFrom(IntStream start, LinkFollower fresh) {
    LinkGraphWalk fromStart =
        new LinkGraphWalk(store, fresh, id -> verdicts.has(id, Mark.FETCHED), (row, unused) -> {});
    start.forEach(fromStart::addRoot);
    fromStart.walk();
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

  LinkGraphWalk walk() {
    LinkFollower.LinkVisitor visitor = new LinkVisitor();
    while (!thisLevel.isEmpty()) {
      for (int id = thisLevel.pollFirst(); id != IdDeque.NONE; id = thisLevel.pollFirst()) {
        if (!done.get(id) && !follower.isView(id)) {
          take(id, visitor);
        }
      }
      IdDeque emptied = thisLevel;
      thisLevel = nextLevel;
      nextLevel = emptied;
    }
    return this;
  }

  private void take(int id, LinkFollower.LinkVisitor visitor) {
    Row row = store.row(id);
    Decision decision = follower.decide(row);
    if (decision instanceof Decision.View view) {
      verdicts.setView(id, viewRules.computeIfAbsent(view, key -> viewRules.size() + 1));
      return;
    }
    if (decision.equals(Decision.TRAP)) {
      verdicts.set(id, Reason.TRAP);
      return;
    }
    done.set(id);
    undecided.set(id, decision.equals(Decision.WAIT));
    if (!visited.test(id)) {
      verdicts.set(id, Reason.LIMIT);
      missing.set(missingCount++, id);
      return;
    }
    classifier.accept(row, verdicts);
    children = 0;
    follower.follow(row, visitor);
    verdicts.markIf(id, Mark.FETCHED, true);
    verdicts.markIf(
        id,
        Mark.HUB,
        children >= HUB_CHILDREN || (follower.clicks(id) == 0 && !verdicts.has(id, Mark.SEED)));
    verdicts.setLookalike(id, follower.traps.repeatDetector.copyOf(id));
  }

  /** Returns the URLs that should be fetched and have not been, in the walk's order. */
  public IntStream missing() {
    return IntStream.range(0, missingCount).map(missing::get);
  }

  /** Returns the rules that have refused views, in the order of their numbers in the verdicts. */
  public List<Decision.View> viewRules() {
    return List.copyOf(viewRules.keySet());
  }

  /** Returns whether a seed, an hreflang link or a kept parameter says that a URL is a page. */
  public boolean isDeclared(int id) {
    return follower.declared.get(id);
  }

  /** Returns whether only pages that repeat others link to this URL. */
  public boolean isDoubtful(int id) {
    return follower.traps.isDoubtful(id);
  }

  /** Returns whether samples that are missing may yet rule this URL out. */
  public boolean awaitsSamples(int id) {
    return undecided.get(id);
  }

  public Verdicts verdicts() {
    return verdicts;
  }

  /** Takes the pages of traps off the list, and returns the traps. */
  public List<Trap> markTraps() {
    return new TrapVerdicts(follower.traps, verdicts, follower.declared).markTraps();
  }

  private final class LinkVisitor implements LinkFollower.LinkVisitor {
    @Override
    public void followed(int target, LinkFollower.Way way, boolean free) {
      verdicts.markIf(target, Mark.LINKED, !free && follower.referrers.get(target) == 0);
      if (way != LinkFollower.Way.NO_SHORTER) {
        (free ? thisLevel : nextLevel).addLast(target);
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
