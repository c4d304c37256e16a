package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.testing.TestSite;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Whole crawls of a site with banners, widgets, counters and true edits. It prints the figures of
 * docs/lastmod.md.
 */
class LastmodSimulationTest extends CrawlFixture {
  private static final int PAGES = 500;
  private static final int TAGS = 20;
  private static final int AUTHORS = 7;
  private static final int ROUNDS = 30;
  private static final int SEED = Integer.getInteger("seed", 1);
  private static final String[] PATHS = TestSite.numbered(PAGES);

  private final Random random = new Random(SEED);
  private final List<Article> articles = IntStream.range(0, PAGES).mapToObj(Article::new).toList();
  private final AtomicIntegerArray loads = new AtomicIntegerArray(PAGES);
  private final AtomicIntegerArray replies = new AtomicIntegerArray(AUTHORS);
  private volatile int today;
  private volatile String banner = "";
  private final AtomicInteger newest = new AtomicInteger(10);

  private static final class Article {
    final List<String> blocks = new ArrayList<>();
    String title;
    int price;

    Article(int number) {
      title = "Article " + number;
      price = 10 + number % 7;
      IntStream.range(0, 3).forEach(i -> blocks.add(prose(number + "/" + i)));
    }

    /** Each edit leaves the page as it has never been. */
    void edit(Random random) {
      String fresh = prose(random.nextLong());
      switch (random.nextInt(blocks.size() > 1 ? 7 : 6)) {
        case 0 -> title += "!";
        case 1 -> price += 1 + random.nextInt(3);
        case 2 -> blocks.add(fresh);
        case 3 -> blocks.set(random.nextInt(blocks.size()), fresh);
        case 4 -> blocks.add("<img src=/" + random.nextLong() + ".png>");
        case 5 -> blocks.add("<p>" + links("https://example.org/" + random.nextLong()) + "</p>");
        default -> blocks.remove(random.nextInt(blocks.size()));
      }
    }
  }

  private String page(int number) {
    Article article = articles.get(number);
    int load = loads.incrementAndGet(number);
    Random dice = new Random(new Random(SEED * 7919L + number).nextLong() + 104_729L * load);
    dice.nextInt();
    String noise =
        switch (number % 5) {
          case 0 -> ", read " + (7 * number + load) + " times</p>";
          case 1 -> "</p>" + prose("quotation " + dice.nextInt(12));
          case 2 ->
              "</p><div>"
                  + links(
                      dice.ints(0, 40)
                          .distinct()
                          .limit(3)
                          .mapToObj(i -> PATHS[i])
                          .toArray(String[]::new))
                  + "</div>";
          case 3 ->
              "</p><p>Last reply "
                  + (today + number)
                  + " days ago</p><img src=//"
                  + dice.nextInt(3)
                  + ".faces.test/"
                  + number
                  + ".png>";
          default ->
              "</p><ul class=author><li>Posts: "
                  + (100 * (number % AUTHORS) + replies.get(number % AUTHORS))
                  + "</ul>";
        };
    String content =
        banner
            + String.join("", article.blocks)
            + "<p>Costs "
            + article.price
            + " euros"
            + noise
            + "<ul>"
            + links(Arrays.copyOfRange(PATHS, newest.get() - 3, newest.get()))
            + "</ul>";
    return "<title>"
        + article.title
        + "</title>"
        + (number % 2 == 0 ? "<main>" + content + "</main>" : content);
  }

  /** A list that repeats some articles, beside the views that the crawl itself has raised. */
  private String tag(int tag) {
    return "<title>Tag "
        + tag
        + "</title>"
        + prose("tag " + tag)
        + IntStream.concat(IntStream.of(0), IntStream.range(10 * tag + 1, 10 * tag + 5))
            .mapToObj(
                number ->
                    "<article>"
                        + links(PATHS[number])
                        + String.join("", articles.get(number).blocks)
                        + "<div class=views>"
                        + (1000 * number + loads.get(number))
                        + "</div></article>")
            .collect(Collectors.joining());
  }

  /** Makes a day's edits, and returns the articles that got one. */
  private Set<Integer> edit(int day) {
    Set<Integer> edited = random.ints(15, 0, PAGES).boxed().collect(Collectors.toSet());
    if (day % 4 == 0) {
      edited.add(0);
    }
    edited.forEach(number -> articles.get(number).edit(random));
    // The same sentence comes to a batch, or a price that many share rises.
    int first = random.nextInt(PAGES - 60);
    int price = articles.get(first).price;
    for (int number = 0; number < PAGES; number++) {
      Article article = articles.get(number);
      if (day % 3 == 0 && number >= first && number < first + 2 * day) {
        article.blocks.add("<p>Recalled: stop using it.</p>");
        edited.add(number);
      } else if (day % 3 == 1 && article.price == price) {
        article.price += 10;
        edited.add(number);
      }
    }
    replies.incrementAndGet(random.nextInt(AUTHORS));
    return edited;
  }

  @Test
  void noEditIsMissedAndHardlyAnyDateMovesWithoutOne() {
    String[] tags = IntStream.range(0, TAGS).mapToObj(tag -> "/tag/" + tag).toArray(String[]::new);
    site.on("/", html(prose("home") + links(PATHS) + links(tags)))
        .otherwise(
            request -> {
              String path = request.getTarget();
              return html(
                  path.startsWith("/tag/")
                      ? tag(Integer.parseInt(path.substring(5)))
                      : page(Integer.parseInt(path.substring(2))));
            });
    Result before = crawl();
    int edits = 0;
    int missed = 0;
    int falseMoves = 0;
    int requests = 0;
    for (int day = 1; day <= ROUNDS; day++) {
      today = day;
      banner =
          random.nextInt(3) > 0
              ? banner
              : random.nextBoolean() ? "" : "<div>" + prose("banner " + day) + "</div>";
      newest.addAndGet(random.nextInt(2));
      Set<Integer> edited = edit(day);
      clock.advance(Duration.ofDays(1));
      Result now = crawl();
      for (int number = 0; number < PAGES; number++) {
        boolean moved = !Objects.equals(before.lastmod(PATHS[number]), now.lastmod(PATHS[number]));
        missed += edited.contains(number) && !moved ? 1 : 0;
        falseMoves += !edited.contains(number) && moved ? 1 : 0;
      }
      edits += edited.size();
      requests += site.asked().size();
      before = now;
    }
    System.out.printf(
        Locale.ROOT,
        "%,d visits, %,d requests, %d edits, %d missed, %d false moves%n",
        PAGES * ROUNDS,
        requests,
        edits,
        missed,
        falseMoves);
    assertThat(missed).isZero();
    assertThat(falseMoves).isLessThan(PAGES * ROUNDS / 1000);
  }
}
