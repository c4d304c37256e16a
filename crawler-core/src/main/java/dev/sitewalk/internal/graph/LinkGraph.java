package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.seed.SeedSet;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.options.CrawlOptions;
import java.util.EnumSet;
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
    SeedSet allSeeds,
    BiConsumer<Row, Verdicts> classifier) {
  public IntStream rootIds() {
    return roots.stream().mapToInt(Integer::intValue);
  }

  /** Returns all the seeds in URL order, since ids follow the timing of earlier crawls. */
  IntStream seedsInOrder() {
    IntStream.Builder ids = IntStream.builder();
    if (!allSeeds.isEmpty()) {
      store.forEachIdByUrl(
          id -> {
            if (allSeeds.contains(id)) {
              ids.add(id);
            }
          });
    }
    return ids.build();
  }

  /** Returns the seeds that are to be fetched, besides the URLs that links have {@code reached}. */
  public IntStream seeds(IntPredicate reached) {
    return seedsInOrder()
        .filter(id -> !reached.test(id) && scope.refusal(id) == null)
        .filter(
            id ->
                EnumSet.of(SeedSet.Role.NAMED, SeedSet.Role.OFFERED)
                    .contains(allSeeds.roleOf(id, reached)));
  }

  /**
   * Returns how many URLs may be visited. The start page has been, even if its redirects alone were
   * more than the limit.
   */
  public int budget() {
    return Math.max(options.maxPages(), roots.size());
  }

  public LinkFollower newFollower() {
    return new LinkFollower(store, scope, options);
  }

  /** Walks breadth-first through the visited pages. */
  public LinkGraphWalk walk(IntPredicate visited) {
    return new LinkGraphWalk(this, visited).finish();
  }
}
