package dev.sitewalk.internal.page;

import static dev.sitewalk.testing.TestSite.links;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.testing.TestSite;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import okhttp3.Headers;
import okio.Buffer;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageParserTest {
  private static final PageUrl URL = PageUrl.parse("http://a.test/dir/page");

  private static ParsedPage parse(byte[] body, String type) throws Exception {
    try (Body read = Body.read(new Buffer().write(body), 15 << 20, null)) {
      return new PageParser(
              new Site(URL.resolve("/"), null, new ParameterFilter(List.of())),
              false,
              Extensions.NONE,
              Selection.NONE,
              false)
          .parse(
              URL,
              new FetchResult.Ok(Headers.of("Content-Type", type), "text/html", read),
              Hints.NONE);
    }
  }

  private static ParsedPage parse(String html) throws Exception {
    return parse(html.getBytes(UTF_8), "text/html");
  }

  private static List<String> links(ParsedPage page) {
    return page.links().stream()
        .map(link -> link.kind() + " " + link.target().pathAndQuery())
        .toList();
  }

  private static Set<Integer> content(String html) throws Exception {
    return parse(html).parts().values();
  }

  @Test
  void findsLinksInDocumentOrder() throws Exception {
    ParsedPage page =
        parse(
            """
        <noscript><img src=/pixel><meta http-equiv=refresh content="0;url=/nojs"></noscript>
        <link rel="Canonical" href=/c><link rel=next href=2><link rel=alternate hreflang=de href=/de><link rel=alternate href=/feed>
        <a rel=nofollow href=/both></a><table><a href=" /t\t#x">t</a></table><a href="http://bad host"></a><a href=#top></a>
        <template><a href=/inert></a></template><iframe src=/i></iframe><area href=/both><a rel=sponsored href=/ad></a>
        """);
    assertThat(links(page))
        .containsExactly(
            "CANONICAL /c",
            "FOLLOW /dir/2",
            "ALTERNATE /de",
            "FOLLOW /t",
            "FOLLOW /i",
            "FOLLOW /both",
            "NOFOLLOW /ad");
  }

  @Test
  void theFirstUsableBaseAppliesToEveryLink() throws Exception {
    assertThat(links(parse("<a href=a></a><base target=x><base href=/other/><base href=/third/>")))
        .containsExactly("FOLLOW /other/a");
    assertThat(links(parse("<base href='javascript:void(0)'><a href=a></a>")))
        .containsExactly("FOLLOW /dir/a");
  }

  @Test
  void aQueryIsEncodedInThePagesCharset() throws Exception {
    assertThat(
            links(parse("<a href='/ü?q=ü'></a>".getBytes(ISO_8859_1), "text/html; charset=latin1")))
        .containsExactly("FOLLOW /%C3%BC?q=%FC");
  }

  @Test
  void aDrawingsTitleIsNotThePages() throws Exception {
    assertThat(parse("<svg><title>Icon</title></svg>").facts().title()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"<main>%s</main>", "<div id=content>%s</div>"})
  void onlyContentIsInAPagesParts(String frame) throws Exception {
    String page =
        "<title>T</title><script nonce=1>a()</script><header>Cart 1</header><nav><a href=/n1>n</a></nav>"
            + frame.replace(
                "%s",
                "<p>Price 10</p><a href='/buy?_wpnonce=1'>buy</a><img src='/a.jpg?ver=1'><input type=hidden value=1><p class=last-updated>May 1</p>")
            + "<div class=footer>Built 1</div>";
    Set<Integer> before = content(page);
    assertThat(content(page.replaceAll("1(?!0)", "2").replace("<p>", "\n <p class=x>\n")))
        .isEqualTo(before);
    for (String[] edit :
        new String[][] {
          {"10", "12"},
          {">T<", ">U<"},
          {"/buy", "/rent"},
          {"a.jpg", "b.jpg"},
          {"nonce=1>a()", "type=application/ld+json>{\"price\":1}"}
        }) {
      assertThat(content(page.replace(edit[0], edit[1]))).as(edit[1]).isNotEqualTo(before);
    }
  }

  @Test
  void aStampedDateModifiedIsNoChangeAndACommentsIsNotThePages() throws Exception {
    String page =
        "<script type=application/ld+json>{\"@graph\":[{\"@type\":\"Comment\",\"dateModified\":\"2023-01-01\"},{\"dateModified\":\"2021-01-01\"}]}</script>";
    assertThat(content(page.replace("2021", "2022"))).isEqualTo(content(page));
    assertThat(parse(page).statedDates()).map(Object::toString).containsExactly("2021-01-01");
  }

  @Test
  void aLargePageReadsLikeASmallOne() throws Exception {
    String rows =
        IntStream.range(0, 9000)
            .mapToObj(i -> "<tr><td><b>row <a href=/r" + i + ">" + i + "</a></b> end")
            .collect(joining());
    String page =
        "\uFEFF<!doctype html><title>é</title><link rel=canonical href=/c>%s<nav>menu</nav><main><table>"
            + rows
            + "</table></main><footer><a href=/f>f</a></footer>";
    ParsedPage small = parse(page.replace("%s", ""));
    ParsedPage large = parse(page.replace("%s", "<!--" + " ".repeat(2 << 20) + "-->"));
    assertThat(large.links()).hasSize(9002).isEqualTo(small.links());
    assertThat(large.parts()).isEqualTo(small.parts());
  }

  @ParameterizedTest
  @ValueSource(strings = {"<div>", "<table><tr><td>", "<svg><g>", "<b><div></b>", "<a><div>"})
  void deepNestingOverflowsNoStack(String opening) throws Exception {
    assertThat(links(parse(opening.repeat(30_000) + "<a href=/last>"))).contains("FOLLOW /last");
  }

  @Test
  void theDensestPageUnderTheLimitFitsTheHeap() throws Exception {
    assertThat(links(parse("<p>x".repeat(3_900_000) + "<a href=/last>")))
        .containsExactly("FOLLOW /last");
  }

  private static int[] features(String html) throws Exception {
    return parse(html).facts().digest().features();
  }

  @Test
  void twoLongPagesKeepASampleOfTheSamePhrases() throws Exception {
    String shared = IntStream.range(0, 600).mapToObj(TestSite::prose).collect(joining());
    int[] alone = features(shared);
    int[] withMore = features(TestSite.prose("preface") + shared);
    assertThat(alone.length).isBetween(200, 320);
    assertThat(IntStream.of(withMore).filter(each -> ArrayUtils.contains(alone, each)).count())
        .isGreaterThan(alone.length * 9L / 10);
  }

  @Test
  void aPageThatBeginsWithAnyCharacterOrWithNoneIsRead() throws Exception {
    assertThat(links(parse("é<a href=/a></a>"))).containsExactly("FOLLOW /a");
    assertThat(links(parse(""))).isEmpty();
    for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      byte[] marked = "\uFEFF<title>Café</title>".getBytes(charset);
      assertThat(parse(marked, "text/html; charset=latin1").facts().title()).isEqualTo("Café");
    }
  }

  @Test
  void eachPieceOfATitleIsAPart() throws Exception {
    assertThat(content("<title>Green tea | Tea-Shop :: Offers</title>"))
        .hasSize(3)
        .isEqualTo(content("<title>Offers – Green tea · Tea-Shop</title>"));
  }
}
