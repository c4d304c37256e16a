package dev.sitewalk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.frontier.Discovery;
import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.Reason;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random sites against the textbook traversals. */
class OrderTest extends CrawlFixture {
  private final Map<String, List<String>> graph = new HashMap<>();

  private void grow(int seed) {
    Random random = new Random(seed);
    List<String> paths = Stream.concat(Stream.of("/"), Stream.of(TestSite.numbered(60))).toList();
    for (String path : paths) {
      graph.put(
          path, random.ints(2 + random.nextInt(3), 0, paths.size()).mapToObj(paths::get).toList());
      MockResponse page =
          TestSite.html(
              TestSite.prose(path) + TestSite.links(graph.get(path).toArray(String[]::new)));
      site.on(
          path, page.newBuilder().headersDelay(random.nextInt(3), TimeUnit.MILLISECONDS).build());
    }
  }

  private Map<String, Integer> breadthFirst() {
    Map<String, Integer> depths = new LinkedHashMap<>(Map.of("/", 0));
    for (Deque<String> queue = new ArrayDeque<>(List.of("/")); !queue.isEmpty(); ) {
      String page = queue.remove();
      for (String link : graph.get(page)) {
        if (depths.putIfAbsent(link, depths.get(page) + 1) == null) {
          queue.add(link);
        }
      }
    }
    return depths;
  }

  private void depthFirst(String page, Set<String> seen) {
    if (seen.add(page)) {
      graph.get(page).forEach(link -> depthFirst(link, seen));
    }
  }

  private List<String> reference(Strategy strategy) {
    Set<String> seen = new LinkedHashSet<>();
    depthFirst("/", seen);
    return List.copyOf(strategy == Strategy.BFS ? breadthFirst().keySet() : seen);
  }

  private Result crawlAnew(CrawlOptions.Builder options, int concurrency) throws IOException {
    Files.deleteIfExists(sitemap());
    return crawl(options.fresh(true).http(http().concurrency(concurrency).build()));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void requestsFollowTheTextbookAndBudgetsAreExact(int seed) throws IOException {
    grow(seed);
    for (Strategy strategy : List.of(Strategy.BFS, Strategy.DFS)) {
      crawlAnew(options().strategy(strategy), 1);
      assertThat(site.asked()).containsExactlyElementsOf(reference(strategy));

      crawlAnew(options().strategy(strategy).maxPages(25), 8);
      assertThat(site.asked())
          .containsExactlyInAnyOrderElementsOf(reference(strategy).subList(0, 25));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 6, 7})
  void everyStrategyGivesTheSameBytesAndTrueDepths(int seed) throws IOException {
    grow(seed);
    String first = crawlAnew(options(), 1).xml();
    for (Strategy strategy : Strategy.values()) {
      Result result = crawlAnew(options().strategy(strategy), 8);
      assertThat(result.xml()).isEqualTo(first);
      breadthFirst()
          .forEach((path, depth) -> assertThat(result.pages().get(path).depth()).isEqualTo(depth));

      crawlAnew(options().strategy(strategy).maxDepth(3), 4);
      assertThat(site.asked())
          .containsExactlyInAnyOrderElementsOf(
              breadthFirst().entrySet().stream()
                  .filter(page -> page.getValue() <= 3)
                  .map(Map.Entry::getKey)
                  .toList());
    }
  }

  @Test
  void aFrontierOfOnesOwnSetsTheOrderAndMayDropUrls() {
    site.page("/", "/a", "/c", "/never", "/b").leaves("/a", "/b", "/c");
    TreeMap<String, Integer> waiting = new TreeMap<>();
    Frontier lastFirst =
        new Frontier() {
          @Override
          public void add(Discovery discovery) {
            discovery.candidates().stream()
                .filter(link -> !link.url().endsWith("never"))
                .forEach(link -> waiting.put(link.url(), link.id()));
          }

          @Override
          public OptionalInt next() {
            return waiting.isEmpty()
                ? OptionalInt.empty()
                : OptionalInt.of(waiting.pollLastEntry().getValue());
          }
        };
    Result result =
        crawl(
            Crawler.of(options().http(http().concurrency(1).build()).build())
                .withFrontier(() -> lastFirst));
    assertThat(site.asked()).containsExactly("/", "/c", "/b", "/a");
    assertThat(result.reason("/never")).isEqualTo(Reason.LIMIT);
  }
}
