package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.options.CrawlOptions;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The stored links of a site, where walks over them begin, and the rules that they go by.
 *
 * @param roots the start URL and its redirects
 * @param classifier gives each visited page the verdict that its own facts call for
 */
public record LinkGraph(
    CrawlStore store,
    ScopeCache scope,
    CrawlOptions options,
    List<Integer> roots,
    BitSet allSeeds,
    BiConsumer<Row, Verdicts> classifier) {
  public IntStream rootIds() {
    return roots.stream().mapToInt(Integer::intValue);
  }

  /** Returns the seeds that may be fetched. */
  public IntStream seeds() {
    return allSeeds.stream().filter(id -> scope.refusal(id) == null);
  }

  /**
   * Returns how many URLs may be visited. The start page has been, even if its redirects alone were
   * more than the limit.
   */
  public int budget() {
    return Math.max(options.maxPages(), roots.size());
  }

  public LinkFollower newFollower() {
    return follower(options.maxDepth(), options.detectTraps(), new Disproofs());
  }

  private LinkFollower follower(int maxDepth, boolean detectTraps, Disproofs disproofs) {
    return new LinkFollower(
        store, scope, maxDepth, detectTraps, options.followNofollow(), disproofs);
  }

  /**
   * Walks breadth-first through the visited pages. A rule that a late page goes against must never
   * have applied, so then it starts again.
   */
  public LinkGraphWalk walk(IntPredicate visited) {
    Disproofs disproofs = new Disproofs();
    while (true) {
      int known = disproofs.size();
      LinkGraphWalk walk = walk(visited, disproofs);
      if (disproofs.size() == known) {
        return walk;
      }
    }
  }

  private LinkGraphWalk walk(IntPredicate visited, Disproofs disproofs) {
    LinkGraphWalk walk =
        new LinkGraphWalk(
            store,
            follower(options.maxDepth(), options.detectTraps(), disproofs),
            visited,
            classifier);
    rootIds().forEach(walk::addRoot);
    if (allSeeds.isEmpty()) {
      return walk.walk();
    }
    // In URL order, since ids follow the timing of earlier crawls.
    store.forEachIdByUrl(
        id -> {
          if (allSeeds.get(id)) {
            walk.addSeed(id, scope.refusal(id));
          }
        });
    return walk.walk()
        .withDepthsFrom(rootIds(), follower(CrawlOptions.UNLIMITED, false, disproofs));
  }
}
