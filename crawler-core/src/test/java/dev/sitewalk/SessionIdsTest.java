package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.testing.TestSite;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A session id is dropped on evidence, wherever it stands. An id that chooses a page stays. */
class SessionIdsTest extends CrawlFixture {
  private static final String[] PAGES = TestSite.numbered(8);
  private final Random random = new Random(1);
  private final AtomicInteger guests = new AtomicInteger();

  private String newId() {
    return new UUID(random.nextLong(), random.nextLong()).toString().replace("-", "");
  }

  /** Every page links to all, in a form that takes the page and the id. */
  private MockResponse board(RecordedRequest request, String form, Object id) {
    String page = request.getTarget().replaceFirst(".*?(/p\\d).*", "$1");
    return html(
        "<p>"
            + guests.incrementAndGet()
            + " guests</p><h1>Board</h1>"
            + prose(page)
            + links(Stream.of(PAGES).map(each -> form.formatted(each, id)).toArray(String[]::new)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s?sitzung=%s", "%s;сеанс=%s", "/%2$s%1$s"})
  void aFreshIdIsDroppedFromEveryLink(String form) {
    site.otherwise(request -> board(request, form, newId()));
    Result result = crawl();
    assertThat(result.listed()).hasSize(9).contains(PAGES);
    assertThat(site.asked()).contains(PAGES).hasSizeLessThan(22);
    assertThat(result.warnings()).contains("is a session id: dropped from 72 links");
    assertThat(crawl().listed()).isEqualTo(result.listed());
  }

  @Test
  void soIsACounter() {
    site.otherwise(request -> board(request, "%s?n=%s", guests.get()));
    assertThat(crawl().listed()).hasSize(9).contains(PAGES);
  }

  @Test
  void soIsAnIdThatStaysWithTheVisitor() {
    String id = newId();
    site.otherwise(request -> board(request, "%s?k=%s", id));
    assertThat(crawl().listed()).hasSize(9).contains(PAGES);
  }

  @Test
  void theSuggestedSettingKeepsIt() {
    String id = newId();
    site.otherwise(request -> board(request, "%s?k=%s", id));
    assertThat(crawl().warnings()).contains("keepParam k");
    Crawler keeping = Crawler.of(options().keepParam("k").build());
    assertThat(crawl(keeping, folder.resolve("kept/sitemap.xml")).pages())
        .containsKey("/p0?k=" + id);
    assertThat(site.asked()).contains("/p0?k=" + id).doesNotContain("/p0");
  }

  @Test
  void aPageThatAnswersOnlyWithItsIdIsListedOnceAndStays() {
    site.otherwise(
        request ->
            request.getTarget().equals("/p3") ? status(403) : board(request, "%s?k=%s", newId()));
    Result result = crawl();
    assertThat(result.listed()).hasSize(9).filteredOn(path -> path.startsWith("/p3?k=")).hasSize(1);
    assertThat(crawl().listed()).isEqualTo(result.listed());
  }

  /** Each page's tree takes most of the heap that the workers share. */
  @Test
  @Timeout(120)
  void aTrialNeverWaitsForWorkersThatWaitForIt() {
    String filler = prose("filler").repeat(20_000);
    String[] shelves = TestSite.numbered(12);
    site.page("/", shelves)
        .otherwise(
            request ->
                request.getTarget().startsWith("/item")
                    ? html(prose(request.getUrl().queryParameter("id")))
                    : html(
                        filler
                            + prose(request.getTarget())
                            + links("/item?id=100000" + request.getTarget().substring(2))));
    assertThat(crawl().listed()).hasSize(25);
  }

  @Test
  void idsThatChooseAPageStay() {
    String[] items = Stream.generate(() -> "/item?sid=" + newId()).limit(20).toArray(String[]::new);
    site.page("/", items).leaves(items);
    assertThat(crawl().listed()).hasSize(21);
  }

  @Test
  void idsThatChooseAPageStayThoughEveryLoadShowsOthers() {
    List<String> items = Stream.generate(() -> "/item?id=" + newId()).limit(20).toList();
    AtomicInteger turn = new AtomicInteger();
    site.on("/", request -> html(links(items.get(turn.getAndIncrement()), "/all")))
        .page("/all", items.toArray(String[]::new))
        .leaves(items.toArray(String[]::new));
    assertThat(crawl().listed()).containsAll(items);
  }

  @Test
  void aLanguageOnEveryLinkStays() {
    site.page("/", "/p0?hl=de", "/p0?hl=fr")
        .otherwise(
            request ->
                html(
                    prose(request.getTarget())
                        + links(
                            Stream.of(PAGES)
                                .map(page -> page + "?" + request.getUrl().query())
                                .toArray(String[]::new))));
    assertThat(crawl().listed()).hasSize(17);
  }
}
