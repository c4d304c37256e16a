package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.redirect;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CompareCommandTest extends CommandFixture {
  private JsonNode compare(Object... more) throws IOException {
    site.forget();
    return run(Stream.concat(
                Stream.of("compare", site.origin(), "--json", "--state", state()), Stream.of(more))
            .toArray())
        .json();
  }

  private List<String> paths(JsonNode urls) {
    return urls.valueStream().map(url -> url.asText().replace(site.origin(), "")).toList();
  }

  @BeforeEach
  void aWideSiteWithOneDeepTrail() {
    site.page("/", "/a", "/b", "/c", "/d")
        .page("/a", "/docs/1", "/d")
        .page("/b", "/d")
        .leaves("/c", "/d", "/docs/4")
        .page("/docs/1", "/docs/2")
        .page("/docs/2", "/docs/3")
        .page("/docs/3", "/docs/4");
  }

  @Test
  void eachStrategyHasItsOrderAndEachUrlOneRequest() throws IOException {
    JsonNode result = compare("--max-pages", 4);
    assertThat(
            result
                .get("strategies")
                .valueStream()
                .map(strategy -> strategy.get("name").asText() + " " + paths(strategy.get("urls"))))
        .containsExactly(
            "bfs [/, /a, /b, /c]",
            "dfs [/, /a, /docs/1, /docs/2]",
            "hybrid [/, /a, /docs/1, /docs/2]",
            "best-first [/, /a, /d, /b]");
    assertThat(site.asked()).doesNotHaveDuplicates().hasSize(7);
    assertThat(paths(result.at("/strategies/0/only"))).containsExactly("/c");
    assertThat(result.get("reachedByAll").asInt()).isEqualTo(2);
    assertThat(result.get("partialGraph").asBoolean()).isTrue();
    assertThat(result.at("/strategies/1/checkpoints/100%"))
        .hasToString(result.at("/strategies/2/checkpoints/100%").toString());
    assertThat(result.at("/strategies/1/checkpoints/100%/depths")).hasToString("[1,1,1,1]");
    assertThat(result.at("/strategies/1/checkpoints/100%/sections").asInt()).isEqualTo(2);
    assertThat(result.get("verdict").asText())
        .startsWith(
            "With 4 fetches each, bfs and dfs have 2 pages in common; bfs alone has 2, and dfs alone 2.")
        .contains("dfs is ahead in sections (2 against 1).");
    assertThat(paths(result.at("/headToHead/sides/1/pages"))).containsExactly("/docs/1", "/docs/2");
    assertThat(paths(result.at("/headToHead/sides/1/sections"))).containsExactly("/docs/");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aReplayIsWhatACrawlWouldFetch() throws IOException {
    site.otherwise(
            request ->
                TestSite.html(
                    TestSite.prose(request.getTarget())
                        + TestSite.links(
                            new Random(request.getTarget().hashCode())
                                .ints(4, 0, 80)
                                .mapToObj(i -> "/p" + i)
                                .toArray(String[]::new))))
        .page("/", "/p1", "/p2", "/p3");
    for (JsonNode strategy : compare("--max-pages", 30).get("strategies")) {
      crawl(
          "--strategy",
          strategy.get("name").asText(),
          "--max-pages",
          30,
          "--concurrency",
          1,
          "--force");
      assertThat(site.asked()).containsExactlyElementsOf(paths(strategy.get("urls")));
    }
  }

  @Test
  void pageRankMatchesTheClosedForm() throws IOException {
    // The home page's rank h solves h = 0.15 / 4 + 0.85 (1 - h).
    site.page("/", "/a", "/b", "/c").page("/a", "/").page("/b", "/").page("/c", "/");
    JsonNode result = compare("--strategies", "bfs,dfs");
    assertThat(result.at("/strategies/0/checkpoints/25%/rankShare").asDouble())
        .isCloseTo(0.8875 / 1.85, within(0.001));
    assertThat(result.get("verdict").asText()).startsWith("bfs and dfs reach the same 4 pages");
  }

  @Test
  void aBudgetOfOneCoversTheStartsRedirects() throws IOException {
    site.on("/", redirect("/home")).page("/home");
    assertThat(
            run("compare", site.origin(), "--max-pages", 1, "--json")
                .json()
                .get("reachedByAll")
                .asInt())
        .isEqualTo(1);
  }

  @Test
  void theVerdictEndsInAdviceOnWhatLiesTooDeep() throws IOException {
    JsonNode result = compare();
    assertThat(result.get("deepPages").toString().replace(site.origin(), ""))
        .isEqualTo("[{\"behind\":1,\"depth\":4,\"linkFrom\":\"/a\",\"url\":\"/docs/3\"}]");
    assertThat(result.get("verdict").asText())
        .endsWith(
            "The link that would help most is from /a to /docs/3. It would bring 2 pages within 3 clicks of the start.");
  }
}
