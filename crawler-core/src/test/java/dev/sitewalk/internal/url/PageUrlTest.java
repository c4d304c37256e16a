package dev.sitewalk.internal.url;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.sitemap.SitemapEntry;
import dev.sitewalk.text.Setting;
import java.net.URI;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PageUrlTest {
  private static final PageUrl BASE = PageUrl.parse("http://a.test/x/y/p?q=1");

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "HTTP://A.test:80/b#top http://a.test/b", "../%2e%2e/%7e%c3%a9? http://a.test/~%C3%A9",
            "\\b\\c http://a.test/b/c", "?v=1|2 http://a.test/x/y/p?v=1%7C2",
        "/50%-off[1] http://a.test/50%25-off%5B1%5D",
            "/A//b%2Fc/?z=1&a=2 http://a.test/A//b%2Fc/?z=1&a=2",
            "//ann:secret@bücher.test http://xn--bcher-kva.test/", "//[::1]:81 http://[::1]:81/"
      })
  void resolvesAndNormalises(String href, String expected) {
    assertThat(BASE.resolve(href)).hasToString(expected);
  }

  @Test
  void normalisingIsIdempotentAndAlwaysGivesAValidLoc() {
    String[] pieces = {
      "/",
      "/",
      "a",
      "B",
      ".",
      "..",
      "%",
      "%2e",
      "%2F",
      "%41",
      "%c3",
      "?",
      "#",
      "&",
      "=",
      ";",
      ":",
      "@",
      "[",
      "]",
      "|",
      "\\",
      " ",
      "\t",
      "'",
      "\"",
      "<",
      "^",
      "{",
      "é",
      "茶",
      "\uD83C\uDF75",
      "\uD83C",
      "\u0000",
      "~",
      "+",
      "//"
    };
    Random random = new Random(1);
    int resolved = 0;
    for (int i = 0; i < 30_000; i++) {
      String href =
          random
              .ints(random.nextInt(9), 0, pieces.length)
              .mapToObj(piece -> pieces[piece])
              .collect(joining());
      PageUrl url = BASE.resolve(href);
      assertThat(url)
          .as(href)
          .isEqualTo(PageUrl.of(BASE.toHttpUrl().resolve(href.trim().replace("\t", ""))));
      if (url != null) {
        resolved++;
        assertThat(PageUrl.parse(url.toString())).as(href).isEqualTo(url);
        assertThat(URI.create(SitemapEntry.of(url.toString()).loc()).toASCIIString())
            .isEqualTo(url.toString());
      }
    }
    assertThat(resolved).isGreaterThan(25_000);
  }

  @ParameterizedTest
  @CsvSource({
    "example.com,https://example.com/",
    "localhost:8080/a,http://localhost:8080/a",
    "ann:pw@127.0.0.1,http://127.0.0.1/",
    "HTTP://Example.com,http://example.com/",
    "example.com/?next=http://b,https://example.com/?next=http://b"
  })
  void readsWhatPeopleType(String typed, String expected) {
    assertThat(TypedUrl.parse(typed, Setting.START).url()).hasToString(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ftp://ann:secret@a.test",
        "htps://a.test",
        "https//a.test",
        "https:/a.test",
        "http://",
        "a b",
        "http://ann:secret@a.test:99999",
        "./public"
      })
  void refusesMistypedUrlsWithoutRepeatingAPassword(String typed) {
    assertThatThrownBy(() -> TypedUrl.parse(typed, Setting.START))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageNotContaining("secret");
  }

  @Test
  void dropsTrackingAndNamedParameters() {
    PageUrl url = BASE.resolve("/a;JSESSIONID=1;v=2?utm_source=x&id=1&Sort=up&sid=3");
    assertThat(new ParameterFilter(List.of("sort")).apply(url).pathAndQuery())
        .isEqualTo("/a;v=2?id=1&sid=3");
    assertThat(new ParameterFilter(List.of("*")).apply(url).pathAndQuery()).isEqualTo("/a;v=2");
  }

  @ParameterizedTest
  @CsvSource({
    "?PHPSESSID=f3a9;topic=1.0, ?topic=1.0",
    "?topic=1;utm_source=x;tab=2&a=1, ?topic=1;tab=2&a=1",
    "?utm_term=tea;green&a=1, ?a=1",
    "?topic=1;all&&b=;, ?topic=1;all&&b=;"
  })
  void dropsOnlyItsOwnPairWhereSemicolonsSeparatePairs(String query, String left) {
    assertThat(new ParameterFilter(List.of()).apply(BASE.resolve("/" + query)).pathAndQuery())
        .isEqualTo("/" + left);
  }

  @Test
  void keepsAParameterBehindASemicolonWhenAllOthersAreDropped() {
    ParameterFilter filter = new ParameterFilter(List.of("*"), List.of("topic"));
    assertThat(filter.apply(BASE.resolve("/?sort=up;topic=1;tab=2")).query()).isEqualTo("topic=1");
  }

  @Test
  void patternsAgreeWithTheirRegularExpression() {
    Random random = new Random(2);
    for (int i = 0; i < 20_000; i++) {
      String pattern = "/" + pick(random, "ab*/") + (random.nextBoolean() ? "$" : "");
      String path = "/" + pick(random, "ab/");
      boolean expected = Pattern.compile(pattern.replace("*", ".*")).matcher(path).lookingAt();
      assertThat(UrlGlob.of(pattern).matches(PageUrl.ofNormalised("http://a.test" + path)))
          .as(pattern + " on " + path)
          .isEqualTo(expected);
    }
  }

  private static String pick(Random random, String letters) {
    return random
        .ints(random.nextInt(7), 0, letters.length())
        .mapToObj(i -> letters.substring(i, i + 1))
        .collect(joining());
  }
}
