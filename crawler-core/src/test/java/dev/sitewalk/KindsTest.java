package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.typed;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.PageKind;
import dev.sitewalk.result.Reason;
import dev.sitewalk.testing.TestSite;
import java.time.Duration;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

/** Sites in the markup of real applications: which kinds of page they have, and what is listed. */
class KindsTest extends CrawlFixture {
  private static final List<String> WORDS =
      List.of(
          "pump valve hose timer nozzle filter garden lawn border frost drought gravel spade barrow compost seed root leaf shade slope"
              .split(" "));

  private static String words(Object seed, int count) {
    return new Random(seed.toString().hashCode())
        .ints(count, 0, WORDS.size())
        .mapToObj(WORDS::get)
        .collect(joining(" "));
  }

  private static String[] each(int count, IntFunction<String> path) {
    return IntStream.range(0, count).mapToObj(path).toArray(String[]::new);
  }

  private List<PageKind> kinds() {
    try (StoredSite stored = stored()) {
      return stored.latest().kinds();
    }
  }

  private PageKind kind(String pattern) {
    return kinds().stream()
        .filter(kind -> kind.pattern().equals(pattern))
        .findFirst()
        .orElseThrow();
  }

  /**
   * A board of the kind that PHP forums have made for twenty years: tables, and no main element.
   */
  private static MockResponse board(String title, String content) {
    return html(
        """
        <!DOCTYPE html><html lang="en"><head><title>%s</title><script src="/jscripts/general.js"></script></head>
        <body><div id="container"><div id="header"><a href="/index.php"><img src="/images/logo.png"></a>
        <ul class="menu top_links"><li><a href="/calendar.php?year=2027&month=1">Calendar</a></ul></div>
        <div id="content"><div class="wrapper">%s</div></div>
        <div id="footer"><strong>Current time:</strong> 01-01-2027, 10:15 AM</div></div></body></html>
        """
            .formatted(title, content));
  }

  private static String posts(int thread) {
    return IntStream.range(0, 3)
        .mapToObj(
            post ->
                """
                <div class="post"><div class="post_author"><strong>Member %d</strong><br>Posts: 72</div>
                <div class="post_head"><a href="/showthread.php?tid=%d&pid=%d&mode=threaded">#%d</a></div>
                <div class="post_body scaleimages">%s.</div></div>
                """
                    .formatted(post, thread, post, post + 1, words(thread + "/" + post, 40)))
        .collect(joining());
  }

  private static MockResponse forum(RecordedRequest request) {
    HttpUrl url = request.getUrl();
    int thread = Integer.parseInt(requireNonNullElse(url.queryParameter("tid"), "0"));
    String subject = words("subject" + thread, 5);
    return switch (url.encodedPath()) {
      case "/showthread.php" ->
          url.queryParameter("pid") != null
              ? board(
                  subject,
                  "<div class=post_body>"
                      + words(thread + "/" + url.queryParameter("pid"), 40)
                      + ".</div>")
              : board(
                  subject,
                  posts(thread)
                      + links("/printthread.php?tid=" + thread)
                      + links(
                          each(5, stars -> "/ratethread.php?tid=" + thread + "&rating=" + stars)));
      case "/printthread.php" ->
          board(subject + " - Printable Version", posts(thread).replaceAll("<a .*?</a>", ""));
      case "/ratethread.php" ->
          board(
              "Forums",
              "<table class=tborder><tr><td>Authorization code mismatch. Please go back and try again.</table>");
      case "/calendar.php" -> {
        YearMonth month =
            YearMonth.of(
                Integer.parseInt(url.queryParameter("year")),
                Integer.parseInt(url.queryParameter("month")));
        yield board(
            "Forums - Calendar",
            "<table class=tborder><tr><td class=thead>"
                + month.getMonth()
                + " "
                + month.getYear()
                + "<tr>"
                + IntStream.rangeClosed(1, month.lengthOfMonth())
                    .mapToObj(day -> "<td>" + day)
                    .collect(joining())
                + "</table>"
                + links(
                    Stream.of(month.minusMonths(1), month.plusMonths(1))
                        .map(
                            next ->
                                "/calendar.php?year="
                                    + next.getYear()
                                    + "&month="
                                    + next.getMonthValue())
                        .toArray(String[]::new)));
      }
      default -> board("Forums", links(each(60, n -> "/showthread.php?tid=" + n)));
    };
  }

  @Test
  void aForumListsItsThreadsAndSamplesItsTools() {
    site.otherwise(KindsTest::forum);
    Result result = crawl();
    assertThat(result.listed())
        .contains(each(60, n -> "/showthread.php?tid=" + n))
        .hasSizeLessThan(66);
    assertThat(kind("/showthread.php?tid=*"))
        .extracting(PageKind::listed, PageKind::decision)
        .containsExactly(60, PageKind.Decision.LISTED);
    assertThat(kind("/calendar.php?year=*&month=*").decision()).isEqualTo(PageKind.Decision.TRAP);
    for (String tool :
        List.of(
            "/printthread.php?tid=*",
            "/ratethread.php?tid=*&rating=*",
            "/showthread.php?tid=*&pid=*&mode=threaded")) {
      assertThat(kind(tool).decision()).as(tool).isEqualTo(PageKind.Decision.VIEW);
      assertThat(kind(tool).fetched()).as(tool).isBetween(16, 28);
    }
    assertThat(kinds().stream().mapToInt(PageKind::fetched).sum())
        .isEqualTo(Set.copyOf(site.asked()).size());
  }

  @Test
  void anIdleRecrawlAsksForNoMoreThanTheFirst() {
    site.otherwise(KindsTest::forum);
    crawl();
    List<String> first = site.asked();
    crawl();
    assertThat(site.asked()).hasSizeLessThanOrEqualTo(first.size()).isSubsetOf(first);
  }

  @Test
  void aViewIsExplainedByItsOriginalOrByTheSamples() {
    site.otherwise(KindsTest::forum);
    Map<String, Page> pages = crawl().pages();
    assertThat(pages.get("/printthread.php?tid=5").status()).isEqualTo(200);
    assertThat(pages.get("/printthread.php?tid=5").detail())
        .contains("repeats the title, text or id of " + site.origin() + "/showthread.php?tid=5");
    assertThat(pages.get("/printthread.php?tid=58").status()).isNull();
    assertThat(pages.get("/printthread.php?tid=58").detail())
        .contains(
            "URLs like /printthread.php?tid=* were sampled",
            site.origin() + "/printthread.php?tid=",
            "keep '/printthread.php?tid=*'");
  }

  @Test
  void aUrlThatAnotherOrderHasFetchedIsShownAsFetched() {
    site.otherwise(KindsTest::forum);
    Map<String, Page> pages = crawl(options().strategy(Strategy.DFS)).pages();
    assertThat(site.asked())
        .allSatisfy(
            path ->
                assertThat(pages.get(path) == null || pages.get(path).status() != null)
                    .as(path)
                    .isTrue());
  }

  @Test
  void theOwnerCanKeepAKind() {
    site.otherwise(KindsTest::forum);
    assertThat(crawl(options().keep("/printthread.php?tid=*")).listed())
        .contains(each(60, n -> "/printthread.php?tid=" + n));
  }

  @Test
  void theListenerHearsWhichKindTakesTheMostRequests() {
    site.otherwise(KindsTest::forum);
    List<String> busiest = new ArrayList<>();
    CrawlListener listener =
        new CrawlListener() {
          @Override
          public void onFetched(String url, int status) {
            clock.advance(Duration.ofSeconds(1));
          }

          @Override
          public void onKinds(List<PageKind> kinds) {
            kinds.stream().limit(1).map(PageKind::pattern).forEach(busiest::add);
          }
        };
    Crawler.of(options().build()).withListener(listener).run().close();
    assertThat(busiest).contains("/calendar.php?year=*&month=*");
  }

  /** The index links to each thread as a whole, and only that links to each message's own page. */
  @Test
  void aMessageIsTheOriginalThoughItsThreadComesFirst() {
    site.on(
        "/",
        html(
            "<title>garden list</title><pre>"
                + links(each(30, n -> "/garden/t" + n + ".m0@example.org/T/"))
                + "</pre>"));
    for (int n = 0; n < 30; n++) {
      String subject = words("subject" + n, 5);
      String thread = "";
      for (int message = 0; message < 2; message++) {
        String path = "/garden/t" + n + ".m" + message + "@example.org/";
        String text = "<pre>From: Ada\nSubject: " + subject + "\n\n" + words(path, 60) + "\n</pre>";
        site.on(path, html("<title>" + subject + " - Ada</title>" + text + links("T/", "raw")))
            .on(path + "raw", typed("text/plain", text));
        thread += text + links(path);
      }
      for (int message = 0; message < 2; message++) {
        site.on(
            "/garden/t" + n + ".m" + message + "@example.org/T/",
            html("<title>" + subject + "</title>" + thread));
      }
    }
    assertThat(crawl().listed()).filteredOn(path -> path.endsWith(".org/")).hasSize(60);
    assertThat(kind("/garden/t*.m*@example.org/T/").listed()).isLessThanOrEqualTo(30);
  }

  /** A timeline links to each page's stored version before anything links to the page. */
  @Test
  void aWikiPageIsTheOriginalThoughACopyWithALongerTitleComesFirst() {
    site.on(
        "/",
        html(
            "<title>Project: Timeline</title>"
                + links(each(40, n -> "/info/" + Long.toHexString(0x5f2c9a01bL * (n + 1))))));
    for (int n = 0; n < 40; n++) {
      String text = "<div class=content><p>" + words(n, 60) + ".</p>";
      site.on(
              "/info/" + Long.toHexString(0x5f2c9a01bL * (n + 1)),
              html(
                  "<title>Project: Update of Guide"
                      + n
                      + "</title>"
                      + text
                      + links("/wiki?name=Guide" + n)))
          .on("/wiki?name=Guide" + n, html("<title>Project: Guide" + n + "</title>" + text));
    }
    assertThat(crawl().listed())
        .contains(each(40, n -> "/wiki?name=Guide" + n))
        .hasSizeLessThan(44);
  }

  @Test
  void postsThatShareOneTitleAndThatTheStartPageShowsInFullAreListed() {
    String[] posts = each(40, n -> "/" + words("slug" + n, 4).replace(' ', '-'));
    Function<String, String> article =
        path -> "<article><p>" + words(path, 50) + "</p>" + links(path) + "</article>";
    site.on(
        "/",
        html(
            "<title>Notes</title><main>"
                + Stream.of(posts).map(article).collect(joining())
                + "</main>"));
    Stream.of(posts)
        .forEach(
            path ->
                site.on(
                    path, html("<title>Notes</title><main>" + article.apply(path) + "</main>")));
    assertThat(crawl().listed()).contains(posts);
  }

  @Test
  void listsThatHaveTheStartPagesTitleAreListed() {
    Function<String, MockResponse> page =
        main ->
            html(
                "<title>Field shop</title><nav>"
                    + links("/blog", "/help")
                    + "</nav><main>"
                    + main
                    + "</main>");
    site.on("/", page.apply(prose("home") + links(numbered(4))))
        .on("/blog", page.apply(links("/p0", "/p1")))
        .on("/help", page.apply(links("/p2", "/p3")))
        .leaves(numbered(4));
    assertThat(crawl().listed()).contains("/blog", "/help");
  }

  @Test
  void aTabIsListedWhereItHasTextOfItsOwn() {
    site.page("/", numbered(64))
        .otherwise(
            request -> {
              int n = Integer.parseInt(request.getUrl().encodedPath().substring(2));
              String reviews =
                  request.getUrl().querySize() > 0 && n % 8 == 5 ? words("review" + n, 40) : "";
              return html(
                  "<title>"
                      + words(n, 4)
                      + "</title><p>"
                      + words("text" + n, 400)
                      + "<p>"
                      + reviews
                      + links("?tab=reviews"));
            });
    assertThat(crawl().listed())
        .filteredOn(path -> path.contains("tab"))
        .containsExactlyInAnyOrder(each(8, n -> "/p" + (8 * n + 5) + "?tab=reviews"));
  }

  @Test
  void daysOfOutsideLinksAndPicturesThatDifferInAParameterAreListed() {
    IntFunction<String> day = n -> "/links/" + LocalDate.of(2024, 12, 31).minusDays(n);
    site.page("/", day.apply(0), "/view?n=0");
    for (int n = 0; n < 120; n++) {
      site.on(
              day.apply(n),
              html(
                  "<title>Links</title><a href=https://news.example.org/"
                      + n
                      + ">"
                      + words(n, 6)
                      + "</a>"
                      + links(day.apply((n + 1) % 120))))
          .on(
              "/view?n=" + n,
              html(
                  "<title>Map</title><img src=/img.php?sid="
                      + n
                      + ">"
                      + links("/view?n=" + (n + 1) % 120)));
    }
    assertThat(crawl().listed()).hasSize(241);
  }

  @Test
  void aWikisParameterSparesSamplesOnlyAsAToolOfTheLinkingPage() {
    String[] videos = each(5, n -> "/index.php?action=watch&v=" + n);
    site.page("/", videos)
        .leaves(videos)
        .page(videos[0], "/trails?diff=3", "/wiki/Tea")
        .page("/trails?diff=3")
        .page("/wiki/Tea", "/index.php?title=Tea&action=watch");
    assertThat(crawl().listed()).contains(videos).contains("/trails?diff=3");
    assertThat(site.asked()).doesNotContain("/index.php?title=Tea&action=watch");
  }

  @Test
  void identicalPagesAreListedUnderTheAddressThatContentLinksTo() {
    site.on(
            "/",
            html("<nav>" + links("/t/") + "</nav><main>" + links("/product/1/kettle") + "</main>"))
        .otherwise(request -> html("<title>Kettle</title>" + prose("kettle")));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/product/1/kettle");
    assertThat(result.reason("/t/")).isEqualTo(Reason.DUPLICATE);
  }

  @Test
  void emptyScriptShellsAreNotIdenticalPages() {
    site.page("/", numbered(120))
        .otherwise(
            request -> html("<title>App</title><div id=root></div><script src=/app.js></script>"));
    assertThat(crawl().listed()).hasSize(121);
  }

  @Test
  void aPageWithNothingButAPasswordFormIsLocked() {
    String form =
        "<form class=post-password-form method=post><p>This content is password protected. To view it please enter your password below:</p><p><label>Password: <input name=post_password type=password></label><input type=submit value=Enter></p></form>";
    site.page("/", "/minutes/", "/open/")
        .on(
            "/minutes/",
            html("<title>Minutes</title><main><h1>Protected: Minutes</h1>" + form + "</main>"))
        .on(
            "/open/",
            html("<title>Open</title><main><p>" + words("open", 12) + "</p>" + form + "</main>"));
    Result result = crawl();
    assertThat(result.listed()).containsExactly("/", "/open/");
    assertThat(result.reason("/minutes/")).isEqualTo(Reason.LOCKED);
    assertThat(crawl(options().keep("/minutes/")).listed()).contains("/minutes/");
  }

  @Test
  void aLoginBoxOnEveryPageLocksNone() {
    site.otherwise(
        request ->
            html(
                "<div class=login><form><input type=password></form></div><h1>"
                    + words(request.getTarget(), 2)
                    + "</h1>"
                    + links("/a", "/b")));
    assertThat(crawl().listed()).hasSize(3);
  }

  @Test
  void streamedPagesAreReadWhole() {
    String[] topics = each(20, n -> "/help?topic=" + WORDS.get(n));
    site.page("/", topics)
        .otherwise(
            request ->
                html(
                    """
                    <title>Help</title><main><!--$?--><template id="B:0"></template><p>Loading…</p><!--/$--></main>
                    <div hidden id="S:0"><h1>Help</h1><template id="P:1"></template></div>
                    <div hidden id="S:1">%s</div><script>$RS("S:1","P:1");$RC("B:0","S:0")</script>
                    """
                        .formatted(prose(request.getTarget()))));
    assertThat(crawl().listed()).contains(topics);
  }

  @Test
  void theNumberOfKindsIsBounded() {
    site.on("/", html(links(each(12_000, n -> "/find?" + prose(n).substring(3, 12) + "=1"))))
        .otherwise(request -> html("<h1>Nothing found</h1>"));
    assertThat(crawl(options().maxPages(30)).listed()).hasSize(2);
    assertThat(kinds()).hasSizeBetween(10_000, 10_010);
    assertThat(kinds().stream().mapToInt(PageKind::met).sum()).isEqualTo(12_001);
  }

  @Test
  void aPageWhoseLinksAreNotFollowedIsNoList() {
    String[] pages = TestSite.numbered(200);
    site.page("/", pages);
    for (String path : pages) {
      site.on(
              path,
              html("<nav>" + links("/backlinks" + path) + "</nav><main>" + prose(path) + "</main>"))
          .on(
              "/backlinks" + path,
              html("<meta name=robots content=noindex,nofollow>" + links(path)));
    }
    assertThat(crawl().listed()).hasSize(201);
    assertThat(site.asked().size()).isLessThan(201 + 25);
  }

  /**
   * A repository's browser: one script, one title for each action, and a log that shows every
   * message in full.
   */
  @Test
  void itemsOfOneScriptAreListedThoughTheirTitleAndTextAreItsFrontPages() {
    String[] commits = each(40, n -> "/?a=commit;h=" + Long.toHexString(0x5f2c9a01bL * (n + 1)));
    Function<String, String> message = path -> "<div class=log_body>" + words(path, 30) + "</div>";
    site.on(
            "/",
            html(
                "<title>Git - pump.git</title>"
                    + Stream.of(commits)
                        .map(path -> links(path) + message.apply(path))
                        .collect(joining())))
        .otherwise(
            request ->
                html("<title>Git - pump.git/commit</title>" + message.apply(request.getTarget())));
    assertThat(crawl().listed()).contains(commits);
  }

  @Test
  void twoFilesWithOneSubjectAreBothListedWhicheverComesFirst() {
    site.on("/api/Pump.html", html("<title>Pump</title>" + prose("pump")))
        .on("/api/uses/Pump.html", html("<title>Pump</title>" + prose("pump") + "<p>No uses"));
    site.page("/", "/api/Pump.html", "/api/uses/Pump.html");
    assertThat(crawl().listed()).hasSize(3);
    site.page("/", "/api/uses/Pump.html", "/api/Pump.html");
    assertThat(crawl().listed()).hasSize(3);
  }

  /** A diary of one script. All its pages have one title, and each month shows its days in full. */
  @Test
  void theDaysOfADiaryAreListedThoughTheirMonthsShowThemInFull() {
    String[] months = each(12, n -> "/?date=2024%02d".formatted(n + 1));
    Function<String, String> day =
        path ->
            "<div class=day><h2>"
                + links(path)
                + "</h2><div class=body><p>"
                + words(path, 60)
                + "</div></div>";
    site.on("/", html("<title>Diary</title><div class=calendar>" + links(months) + "</div>"));
    List<String> days = new ArrayList<>();
    for (String month : months) {
      List<String> own = List.of(month + "03", month + "14", month + "25");
      site.on(month, html("<title>Diary</title>" + own.stream().map(day).collect(joining())));
      own.forEach(
          path ->
              site.on(
                  path,
                  html(
                      "<title>Diary</title><a rel=nofollow href=/update.rb>Edit</a>"
                          + day.apply(path))));
      days.addAll(own);
    }
    assertThat(crawl().listed()).containsAll(days);
  }

  /** A manual's browser: the query chooses the page, and a table of contents has no sentence. */
  @Test
  void aTableOfContentsIsNoFilterOfItsScriptsFirstPage() {
    String[] nodes = each(20, n -> "/info?" + WORDS.get(n));
    site.page("/", "/info")
        .on("/info", html("<title>Info node</title>" + links("/info?contents")))
        .on(
            "/info?contents",
            html("<title>Info node: contents</title><dl><dt>" + links(nodes) + "<dd>Chapters</dl>"))
        .otherwise(
            request ->
                html(
                    "<title>Info node: "
                        + request.getUrl().query()
                        + "</title><p>"
                        + words(request.getTarget(), 60)));
    assertThat(crawl().listed()).contains(nodes).contains("/info?contents");
  }

  /**
   * A repository's browser, where each revision's menu leads to tools with no text of their own.
   */
  @Test
  void aPageWithNothingButTheIdOfThePageThatLinksToItIsAView() {
    String[] revisions = each(14, n -> "/rev/" + Long.toHexString(0x5f2c9a01bL * (n + 1)));
    site.page("/", revisions);
    for (String revision : revisions) {
      String graph = revision.replace("/rev/", "/graph/");
      String menu = "<div class=menu>" + links(revision, graph) + "</div>";
      site.on(revision, html("<title>pump: changeset</title>" + menu + "<p>" + words(revision, 40)))
          .on(graph, html("<title>pump: revision graph</title>" + menu + "<canvas></canvas>"));
    }
    Result result = crawl();
    assertThat(result.listed()).contains(revisions).noneMatch(path -> path.startsWith("/graph/"));
    assertThat(result.pages().get(revisions[4].replace("/rev/", "/graph/")).detail())
        .contains("text or id of " + site.origin() + revisions[4]);
  }

  /** A list's archive, where {@code ?noscript} adds the replies of those threads that have any. */
  @Test
  void aTabThatAddsNothingIsLeftOutThoughMostOfItsKindAddSomething() {
    String[] threads = each(30, n -> "/thread/" + n + "/");
    site.page("/", threads);
    for (int n = 0; n < threads.length; n++) {
      String first =
          "<title>" + words(n, 5) + "</title><div class=email>" + words(threads[n], 60) + "</div>";
      site.on(threads[n], html(first + links("?noscript")))
          .on(
              threads[n] + "?noscript",
              html(first + (n % 3 == 0 ? "" : "<div class=reply>" + words(-n, 60))));
    }
    assertThat(crawl().listed())
        .filteredOn(path -> path.endsWith("?noscript"))
        .hasSize(20)
        .doesNotContain("/thread/3/?noscript");
  }

  @Test
  void aFormThatHoldsAPagesSourceIsNoScriptShell() {
    String[] pages = each(20, n -> "/" + WORDS.get(n));
    site.page("/", pages);
    for (String path : pages) {
      String head =
          "<title>" + path + "</title><div id=header>" + links("/", path + "?edit") + "</div>";
      site.on(path, html(head + "<p>" + words(path, 30)))
          .on(
              path + "?edit",
              html(
                  head
                      + "<form method=POST><textarea>"
                      + words(path, 30)
                      + "</textarea></form><script>document.forms[0][0].focus()</script>"));
    }
    assertThat(crawl().listed()).contains(pages).noneMatch(path -> path.endsWith("?edit"));
  }

  @Test
  void aToolIsNoListForLinkingBackToItsPage() {
    String[] pages = each(100, n -> "/wiki?page=" + WORDS.get(n / 10) + "-" + WORDS.get(n % 10));
    site.page("/", pages);
    for (String path : pages) {
      String tool = path.replace("/wiki?page=", "/preferences?redirect=");
      site.on(path, html("<title>" + path + "</title>" + words(path, 40) + links(tool)))
          .on(tool, html("<title>Preferences</title>" + prose("preferences") + links(path)));
    }
    assertThat(crawl().listed()).contains(pages);
    assertThat(site.asked())
        .filteredOn(path -> path.startsWith("/preferences"))
        .hasSizeLessThan(30);
  }

  /**
   * A gallery that names its photos by number, and shows each again in the order of their dates.
   */
  @Test
  void aPhotoAtAnotherPlaceOfAnotherSeriesIsAView() {
    String[] photos = each(40, n -> "/photo.php?off=" + n);
    site.page("/", photos);
    for (int n = 0; n < photos.length; n++) {
      String photo =
          "<title>IMG_%d.jpg</title><h1>photo %%d</h1><img src=/image.php?id=%d>"
              .formatted(4000 + n, n);
      int place = (n + 7) % photos.length;
      site.on(photos[n], html(photo.formatted(n) + links("/photo.php?order=date&at=0")))
          .on(
              "/photo.php?order=date&at=" + place,
              html(
                  photo.formatted(place)
                      + "<p>Place "
                      + (place + 1)
                      + links("?order=date&at=" + (place + 1) % photos.length)));
    }
    assertThat(crawl().listed()).contains(photos).hasSizeLessThan(photos.length + 5);
  }

  /**
   * A blog with plain addresses: an item's name is its query, and lists show short items in full.
   */
  @Test
  void itemsThatOneParameterNamesAreNoFiltersOfTheFrontPage() {
    IntFunction<String> name = n -> WORDS.get(n / 6) + " " + WORDS.get(10 + n % 6);
    String[] recipes = each(30, n -> "/?recipe=" + name.apply(n).replace(' ', '-'));
    String[] lists = each(3, n -> "/?post_type=recipe&paged=" + (n + 1));
    IntFunction<String> entry =
        n -> "<article>" + links(recipes[n]) + "<p>" + words(n, 35) + "</article>";
    site.on("/", html("<title>Garden Notes – Welcome</title>" + links(lists)));
    for (int n = 0; n < recipes.length; n++) {
      site.on(
          recipes[n], html("<title>" + name.apply(n) + " – Garden Notes</title>" + entry.apply(n)));
    }
    for (int n = 0; n < lists.length; n++) {
      site.on(
          lists[n],
          html(
              "<title>Recipes – Garden Notes</title>"
                  + IntStream.range(10 * n, 10 * n + 10).mapToObj(entry).collect(joining())));
    }
    assertThat(crawl().listed()).contains(recipes);
  }

  @Test
  void aNumberedSettingOfTheFrontPageIsStillAView() {
    String[] posts = each(20, n -> "/post/" + n);
    String list = "<title>Notes</title>" + links("/?size=5", "/?size=10");
    site.on("/", html(list + links(posts)))
        .on("/?size=5", html(list + links(Arrays.copyOf(posts, 5))))
        .on("/?size=10", html(list + links(Arrays.copyOf(posts, 10))))
        .otherwise(
            request ->
                html(
                    "<title>"
                        + words(request.getTarget(), 4)
                        + " – Notes</title>"
                        + prose(request.getTarget())));
    assertThat(crawl().listed()).contains(posts).doesNotContain("/?size=5", "/?size=10");
  }

  /** A blog of notes with no title, whose {@code p} looks like a page number. */
  @Test
  void numberedPostsAreListedThoughSmallListsShowThemInFull() {
    String[] posts = each(36, n -> "/?p=" + (100 + n));
    String[] tags = each(12, n -> "/?tag=my" + WORDS.get(n));
    IntFunction<String> entry =
        n -> "<article>" + links(posts[n]) + "<p>" + words(n, 40) + "</article>";
    site.on("/", html("<title>Notes</title>" + links(tags)));
    for (int n = 0; n < posts.length; n++) {
      site.on(posts[n], html("<title>Notes</title>" + entry.apply(n)));
    }
    for (int n = 0; n < tags.length; n++) {
      site.on(
          tags[n],
          html(
              "<title>my"
                  + WORDS.get(n)
                  + " – Notes</title>"
                  + IntStream.range(3 * n, 3 * n + 3).mapToObj(entry).collect(joining())));
    }
    assertThat(crawl().listed()).contains(posts);
  }

  /** A repository's browser with one title for all commits, some of which say only a word. */
  @Test
  void aCommitOfOneWordIsListedAsMostOfItsKindAre() {
    String[] commits =
        each(20, n -> "/?p=pump.git;a=commit;h=" + Long.toHexString(0x5f2c9a01bL * (n + 1)));
    site.on("/", html("<title>Git</title>" + links(commits)));
    for (int n = 0; n < commits.length; n++) {
      String message = n % 4 == 3 ? WORDS.get(n) : words(n, 30);
      site.on(
          commits[n], html("<title>Git - pump.git/commit</title><div class=page_body>" + message));
    }
    assertThat(crawl().listed()).contains(commits);
  }
}
