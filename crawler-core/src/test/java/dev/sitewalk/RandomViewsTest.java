package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Seeded random sites with session ids, sort orders, tools, facets and a calendar around their real
 * pages.
 */
class RandomViewsTest extends CrawlFixture {
  private final Map<String, List<String>> real = new TreeMap<>();

  private static String title(String page, String more) {
    return "<title>" + prose(page + "title").substring(3, 15) + more + "</title>";
  }

  private void grow(int seed) {
    Random random = new Random(seed);
    String[] pages = TestSite.numbered(40);
    String sort = List.of("sort", "tri", "o").get(random.nextInt(3));
    boolean ids = seed % 2 == 1;
    real.put("/", new ArrayList<>(List.of(pages[0])));
    for (int i = 0; i < pages.length; i++) {
      real.put(
          pages[i],
          new ArrayList<>(random.ints(2, 0, pages.length).mapToObj(n -> pages[n]).toList()));
      real.get(i == 0 ? "/" : pages[random.nextInt(i)]).add(pages[i]);
    }
    Stream.of("/shop", "/cal/2026-12")
        .forEach(entrance -> real.get(pages[random.nextInt(pages.length)]).add(entrance));
    site.otherwise(
        request -> {
          HttpUrl url = request.getUrl().newBuilder().removeAllQueryParameters("s").build();
          String path = url.encodedPath();
          List<String> texts = new ArrayList<>();
          List<String> targets = new ArrayList<>(List.of("/", pages[0]));
          if (path.equals("/shop")) {
            texts.add("<p>" + (64 >> url.querySize()) + " results</p>");
            IntStream.range(0, 11)
                .mapToObj(i -> "f" + i)
                .filter(name -> url.queryParameter(name) == null)
                .forEach(
                    name ->
                        targets.add(url.newBuilder().addQueryParameter(name, "yes").toString()));
          } else if (path.equals("/vote.php")) {
            texts.add(
                "<h1>Sorry</h1><p>That request could not be verified, so please go back.</p>");
          } else if (path.startsWith("/print/")) {
            String page = path.substring("/print".length());
            texts.addAll(
                List.of(title(page, " - Printable version"), prose(page), prose(page + 2)));
          } else if (path.startsWith("/cal/")) {
            YearMonth month = YearMonth.parse(path.substring(5));
            texts.add("<p>Nothing on in " + month + "</p>");
            targets.addAll(List.of("/cal/" + month.minusMonths(1), "/cal/" + month.plusMonths(1)));
          } else {
            texts.addAll(List.of(prose(path), prose(path + 2), prose(path + 3)));
            Collections.shuffle(texts, new Random(url.toString().hashCode()));
            texts.add(0, title(path, ""));
            targets.addAll(real.get(path));
            targets.addAll(List.of("/print" + path, "/vote.php?stars=5&for=" + path.substring(1)));
            targets.addAll(List.of(path + "?" + sort + "=name", path + "?" + sort + "=price"));
          }
          String id = new UUID(random.nextLong(), random.nextLong()).toString();
          targets.replaceAll(
              target -> ids ? target + (target.contains("?") ? "&s=" : "?s=") + id : target);
          return html(String.join("", texts) + links(targets.toArray(String[]::new)));
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void everyRealPageIsListedOnceWithTheSameBytesHoweverTheCrawlGoes(int seed) throws IOException {
    grow(seed);
    Result first = crawl();
    assertThat(first.listed())
        .filteredOn(path -> !path.matches("/(shop|cal/|vote|print/$).*"))
        .containsExactlyElementsOf(real.keySet());
    assertThat(first.listed()).contains("/shop", "/cal/2026-12").hasSizeLessThan(real.size() + 15);
    assertThat(crawl().xml()).as("a recrawl").isEqualTo(first.xml());

    for (Strategy strategy : Strategy.values()) {
      Files.delete(sitemap());
      assertThat(crawl(options().strategy(strategy).fresh(true)).xml())
          .as("%s", strategy)
          .isEqualTo(first.xml());
    }

    Files.delete(sitemap());
    AtomicInteger fetched = new AtomicInteger();
    CrawlListener killer =
        new CrawlListener() {
          @Override
          public void onFetched(String url, int status) {
            if (fetched.incrementAndGet() == 35 * seed) {
              Thread.currentThread().interrupt();
            }
          }
        };
    CrawlOptions.Builder elsewhere = options().state(folder.resolve("other"));
    assertThatThrownBy(Crawler.of(elsewhere.build()).withListener(killer)::run)
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(crawl(elsewhere).xml()).as("a resume").isEqualTo(first.xml());
    assertThat(notices).anyMatch(notice -> notice.startsWith("Resuming"));
  }
}
