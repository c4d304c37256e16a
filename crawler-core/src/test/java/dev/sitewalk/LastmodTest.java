package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.Edit;
import dev.sitewalk.result.InvalidSettingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A page's date moves with its own content, and with nothing else. */
class LastmodTest extends DatesFixture {
  @Test
  void aNoticeComesChangesAndGoesBesideOneCorrection() {
    moved(page -> "");
    assertThat(moved(page -> "<div>Closed on Friday</div>" + on(page, 7, "<p>A correction</p>")))
        .containsExactly("/p7");
    assertThat(last.warnings())
        .contains(
            "The template changed on 40 pages",
            "\"Closed on Friday\"",
            "body > div:contains(Closed)");
    assertThat(site.asked().size()).as("second loads stop").isLessThan(41 + 12);
    try (StoredSite stored = stored()) {
      assertThat(
              stored.resultFor(site.origin()).page(site.origin() + "/p7").orElseThrow().lastEdit())
          .isEqualTo(new Edit(clock.instant(), false, 1, 0, 0, false, "A correction", null));
    }
    assertThat(
            moved(
                page ->
                    "<div>Closed until the <a href=/>9th</a></div>"
                        + on(page, 7, "<p>A correction</p>")))
        .isEmpty();
    assertThat(moved(page -> "")).containsExactly("/p7");
    assertThat(last.warnings()).contains("such as \"Closed until the\"");
  }

  @Test
  void theLatestPostsDoNotCountButTheListThatGainsOneDoes() {
    IntFunction<IntFunction<String>> latest =
        newest ->
            page ->
                page == 0
                    ? "<ol>" + links(Arrays.copyOf(PAGES, newest + 1)) + "</ol>"
                    : "<ul>" + links("/p" + newest, "/p" + (newest - 1)) + "</ul>";
    moved(latest.apply(20));
    assertThat(moved(latest.apply(21))).containsExactly("/p0");
  }

  @Test
  void theSameEditOnSomePagesCountsWhileOthersKeepTheOldText() {
    moved(page -> "<p>In stock</p>");
    assertThat(moved(page -> page < 12 ? "<p>Sold out</p>" : "<p>In stock</p>")).hasSize(12);
  }

  @Test
  void aDifferentEditOnEveryPageCounts() {
    moved(page -> "<p>Price: €" + (10 + page % 4) + "</p>");
    assertThat(moved(page -> "<p>Price: €" + (10 + (page + 1) % 4) + "</p>")).hasSize(40);
    assertThat(moved(page -> prose("new" + page))).hasSize(40);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<p>Costs %d euros, read %d times</p>",
        "<p>$%d</p><p>%d</p>",
        "<p><b>%d</b> | <i>%d</i></p>"
      })
  void aPriceChangesBesideACounter(String form) {
    moved(page -> form.formatted(5, 100 + loads.incrementAndGet()));
    assertThat(moved(page -> form.formatted(page == 30 ? 6 : 5, 100 + loads.incrementAndGet())))
        .containsExactly("/p30");
    assertThat(last.warnings()).contains("A counter or an age changed on");
    assertThat(moved(page -> form.formatted(page == 30 ? 6 : 5, 100 + loads.incrementAndGet())))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    <p>Sold<p>%s<p>For sale|For sale|Sold
    <table><tr><td>7<td> 35<tr><td>8<td> %s<tr><td>9<td> 50</table>|35|50
    <p>请于2027年3月%s日前提交|15|31
    <p>ご宿泊の%s日前まで無料|3|7
    <p>체크인 %s일 전까지 무료 취소|3|7
    <p>en geç %s saat önce iptal|24|48
    <p>يمكن الإلغاء قبل %s ساعة من الموعد|24|48
    <p>có mặt %s phút trước giờ khởi hành|30|60
    <p>אין לבטל לפני %s ימים ממועד ההזמנה|3|7
      <textarea readonly>%s</textarea>|make|make install
      <aside class=footnote>See page %s.</aside>|12|13
      <footer class=footnotes><p>%s</footer>|Ibid.|Op. cit.
      <article><footer>Tags<div id=footnotes>%s</div></footer></article>|Ibid.|Op. cit.
      <aside class=footnote>See <a href=//a.test/%s>this</a></aside>|old|new
      <aside class=footnote>See <a href=/p%s>this</a></aside>|1|2
      <aside class=tip>Like so: <img src=/%s.png></aside>|old|new
      <pre>if x:&#10;  a()&#10;%sb()</pre>|''|'  '
      <pre><b>if</b> x:<br>  a()<br>%s<i>b</i>()</pre>|'    '|'  '
      <pre><div>if x:</div><div>  a()</div><div>%sb()</div></pre>|''|'  '
      <textarea>if x:&#10;  a()&#10;%sb()</textarea>|''|'  '
      <p>nicht vor %s Monaten möglich|12|24
    <p><time datetime=2027-03-01>1 March, %s</time>|19:00|20:30
    <dl><dt>Price<dd>%s</dl>|€|€€€
          <input type=submit value="%s">|Add to basket|Sold out
    <a href=/p1?ver=%s rel=nofollow>Download</a>|2.1|3.0
    """)
  void aSmallEditCounts(String form, String before, String after) {
    moved(page -> on(page, 5, form.formatted(before)));
    assertThat(moved(page -> on(page, 5, form.formatted(after)))).containsExactly("/p5");
  }

  @Test
  void answersThatAreShuffledOnEveryLoadAreNoEdit() {
    IntFunction<String> quiz =
        page -> {
          List<String> answers =
              new ArrayList<>(List.of("<li>Oslo", "<li>Rome", "<li>Bern " + page));
          Collections.shuffle(answers, new Random(Hashes.mix(loads.incrementAndGet(), 1)));
          return "<ol>" + String.join("", answers) + "</ol>";
        };
    moved(quiz);
    assertThat(moved(quiz)).isEmpty();
    assertThat(moved(quiz)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<p>Stock: %d, read %,d times",
        "<p>%d left</p><div class=views>%d</div>",
        "<p>By AUTHOR, €%d, %d views",
        "<p>%d left<li>Views: %2$d<li>Views: 7%2$d"
      })
  void aCounterThatStandsStillBetweenTwoLoadsIsKnownAtOnce(String form) {
    IntFunction<IntFunction<String>> day =
        n ->
            page ->
                String.format(
                    Locale.US,
                    form.replace("AUTHOR", prose(page).substring(3, 9)),
                    n == 5 && page == 9 ? 6 : 5,
                    990 + 50 * page + n * (1 + page % 3));
    moved(day.apply(0));
    assertThat(moved(day.apply(3))).isEmpty();
    assertThat(last.warnings()).contains("A counter or an age changed on 40 pages");
    assertThat(moved(day.apply(3))).isEmpty();
    assertThat(moved(day.apply(5))).containsExactly("/p9");
  }

  @ParameterizedTest
  @CsvSource({
    "Price: €%d, 1",
    "Salary: $%dK, 1",
    "%d тыс. руб., 1",
    "%d万円, 1",
    "%d Mio. Euro, 1",
    "Price: %d.50, 1",
    "Pris: %d kr, 1",
    "ARS %d, 1",
    "%d円, -1"
  })
  void pricesAreNoCounters(String form, int onSomePages) {
    for (int n = 0; n < 5; n++) {
      int day = n;
      assertThat(
              moved(
                  page ->
                      "<p>"
                          + form.formatted(
                              100
                                  + 50 * page
                                  + day * (page % 4 == 0 ? onSomePages : 1 + page % 3))))
          .hasSize(day == 0 ? 0 : 40);
    }
  }

  @Test
  void aParagraphGoesBesideAQuotation() {
    moved(page -> prose(-loads.incrementAndGet()) + prose("second" + page));
    for (int gone : List.of(8, 9)) {
      assertThat(
              moved(
                  page ->
                      prose(-loads.incrementAndGet())
                          + (page >= 8 && page <= gone ? "" : prose("second" + page))))
          .containsExactly("/p" + gone);
      assertThat(last.warnings()).containsPattern("differs on every load of .*, such as");
    }
  }

  @Test
  void anEditThatOneServerLacksCountsOnceAllHaveIt() {
    moved(page -> "");

    AtomicInteger turn = new AtomicInteger();
    assertThat(moved(page -> page == 5 && turn.incrementAndGet() == 1 ? "<p>New</p>" : ""))
        .isEmpty();
    assertThat(moved(page -> on(page, 5, "<p>New</p>"))).containsExactly("/p5");
  }

  @Test
  void anErrorOnTheSecondLoadHidesNoEdit() {
    moved(page -> "");
    site.on(
        "/p5",
        html("<title>Page 5</title>" + prose(5) + "<p>New</p>"),
        html("<title>Busy</title>Try later"));
    site.on("/p6", html("<title>Page 6</title>" + prose(6) + "<p>Newer</p>"), status(500));
    assertThat(moved(page -> "")).containsExactly("/p5", "/p6");
  }

  @Test
  void newMarkupAroundTheSameTextIsNoChange() {
    moved(page -> "<p>Tea " + page + "<br>and cake</p>");
    assertThat(
            moved(
                page ->
                    "<section class=new><h2>Tea <b>"
                        + page
                        + "</b></h2><div>and cake</div></section>"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Posted 3 days ago by Ann               | Posted about an hour ago by Ann                    | false
      Posted 23 hours ago                    | Posted yesterday                                   | false
      5m ago                                 | 1 day, 2 hours ago                                 | false
      Geschrieben vor 3 Tagen                | Geschrieben vor einer Woche                        | false
      Publié il y a 6 jours                  | Publié il y a une semaine                          | false
      Publicado hace 2 días                  | Publicado hace 1 mes                               | false
      Ответ 5 минут назад                    | Ответ час назад                                    | false
      发布于3天前                             | 发布于2个月前                                        | false
      <a href=/>2 weeks ago</a>              | <a href=/>3 weeks ago</a>                          | false
      <time datetime=2024-03-01>Fri</time>   | <time datetime=2024-03-01>last year</time>         | false
      <img src=//0.faces.test/a.png>         | <img src=//2.faces.test/a.png>                     | false
      <time datetime=2024-03-01>Fri</time>   | <time datetime=2024-03-02>Sat</time>               | true
      Delivered in 3 days                    | Delivered in 4 days                                | true
      Er sprach vor 3 Zeugen                 | Er sprach vor 4 Zeugen                             | true
      Posted 3 days ago by Ann               | Posted 4 days ago by Bob                           | true
      <img src=/a1.png>                      | <img src=/a2.png>                                  | true
      <a href=/p1>Read</a>                   | <a href=/p2>Read</a>                               | true
      <iframe src=//video.test/a></iframe>   | <iframe src=//video.test/b></iframe>               | true
      <li>Concert in the park                | <li><del>Concert in the park</del>                 | true
      <s><p>Concert in the park</p></s>      | <p>Concert in the park</p>                         | true
      <s>Concert in the park</s>             | <strike>Concert in the park</strike>               | false
      Parking <svg aria-label=Yes></svg>     | Parking <svg aria-label=No></svg>                  | true
      Parking <i aria-label=Yes></i>         | Parking <span aria-label=Yes></span>               | false
      <h3>Tea</h3>€3<h3>Cake</h3>€4          | <h3>Tea</h3>€4<h3>Cake</h3>€3                      | true
      <div><div><h3>Tea</h3></div><p>€3</div><div><div><h3>Cake</h3></div><p>€4</div> | <div><div><h3>Tea</h3></div><p>€4</div><div><div><h3>Cake</h3></div><p>€3</div> | true
          <textarea hidden>a1</textarea>         | <textarea hidden>b2</textarea>                     | false
          <textarea>//a.test, 3 May</textarea>   | <textarea>//a.test, 4 May</textarea>               | false
          <aside class=box--caution>Hot</aside>  | <aside class=box--caution>Very hot</aside>         | true
          <dl><dt>Mon<dd>open<dt>Tue<dd>shut     | <dl><dt>Mon<dd>shut<dt>Tue<dd>open                 | true
      <li><a href=/a>A</a> 3<li><a href=/b>B</a> 4 | <li><a href=/a>A</a> 4<li><a href=/b>B</a> 3 | true
      <li><h4>Tea</h4><h2>€3</h2><li><h4>Cake</h4><h2>€4</h2> | <li><h4>Tea</h4><h2>€4</h2><li><h4>Cake</h4><h2>€3</h2> | true
      <h2>€3</h2><li><h2>€4</h2><h4><a href=/a>A</a></h4><li><h2>€5</h2><h4><a href=/b>B</a></h4> | <h2>€3</h2><li><h2>€5</h2><h4><a href=/a>A</a></h4><li><h2>€4</h2><h4><a href=/b>B</a></h4> | true
      <aside class=footnote>Ibid. <a href=#r1>Up</a></aside> | <aside class=footnote>Ibid. <a href=#r2>Up</a></aside> | false
      <pre>a:&#10; b = 1</pre>               | <pre><b>a</b>: &#10;&#10; <i>b</i>=1</pre>         | false
      <pre>a:&#10;&#9;b:&#10;&#9;&#9;c</pre> | <pre>  <code>a:&#10;    b:&#10;        c</code></pre> | false
      <p>a:&#10; b</p>                       | <p>a:&#10;    b</p>                                | false
      <li><p>Tea<p>€3<li><p>Cake<p>€4        | <li><p>Tea<p>€4<li><p>Cake<p>€3                    | true
      <footer><p class=footnote>Terms</footer> | <footer><p class=footnote>New terms</footer>     | false
      <ol><li>Stir<li>Boil</ol>              | <ol><li>Boil<li>Stir</ol>                          | true
      <ul><li>Stir<li>Boil</ul>              | <ol><li>Stir<li>Boil</ol>                          | false
      A 4K screen                            | A 8K screen                                        | true
      1.4K plays                             | 1.4M plays                                         | true
      Price 1.50                             | Price 15.0                                         | true
      """)
  void oneEdit(String before, String after, boolean counts) {
    site.on("/", html(prose(0) + before));
    crawl();
    site.on("/", html(prose(0) + after));
    assertThat(crawl().summary().changed()).isEqualTo(counts ? 1 : 0);
  }

  @Test
  void selectorsNameTheContentAndAreNoChangeThemselves() {
    Function<String, IntFunction<String>> day =
        weather ->
            page ->
                "<aside id=text>"
                    + prose(page + on(page, 2, weather))
                    + "<div class=stock>"
                    + prose(page + weather)
                    + "</div></aside>"
                    + prose(weather + page);
    Supplier<CrawlOptions.Builder> named =
        () -> options().content("#text").ignoreContent(".stock").ignoreContent(".typo");
    moved(day.apply("sun"));
    assertThat(moved(day.apply("sun"), named.get())).isEmpty();
    assertThat(moved(day.apply("rain"), named.get())).containsExactly("/p2");
    assertThat(last.warnings())
        .containsOnlyOnce("matches on no page")
        .contains("ignoreContent '.typo'");

    // A page with no such element keeps its usual content.
    site.on("/p39", html(prose("rewritten")));
    assertThat(moved(day.apply("rain"), named.get())).containsExactly("/p39");
    assertThat(moved(day.apply("rain"))).isEmpty();
    assertThatThrownBy(() -> options().content("div["))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContaining("div[");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      <meta property=og:updated_time content=2022-02-03>                                         | 2022-02-03
      <meta name=DCTERMS.modified content=2022-02-03>                                            | 2022-02-03
      <meta itemprop=dateModified content=2022-02-03>                                            | 2022-02-03
      <footer><time class='x updated' datetime=2022-02-03T10:00:00Z>then</time></footer>         | 2022-02-03T10:00:00Z
      <time datetime=2022-02-03>the concert</time>                                               |
      <div class=comment><time itemprop=dateModified datetime=2022-02-03>then</time></div>       |
      <time class=updated datetime=2022-02-03></time><time class=updated datetime=2021-01-01></time> |
      """)
  void statedDates(String markup, String expected) {
    site.on("/", html(markup + prose(0)));
    assertThat(crawl().lastmod("/")).isEqualTo(expected);
  }
}
