package dev.sitewalk.internal.page;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The small parsers that we wrote ourselves: examples, then seeded fuzzing. */
class HeaderParsersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "NoIndex|true|false",
        "none|true|true",
        "noindex nofollow|true|true",
        "max-image-preview: none|false|false",
        "otherbot: noindex, nofollow|false|false",
        "otherbot: nofollow, googlebot: noindex|true|false",
        "unavailable_after: Friday, 25-Jun-10 15:00:00 PST, noindex|true|false",
        "googlebot-news: none|false|false",
        "noimageindex|false|false"
      })
  void readsRobotsHeaders(String value, boolean noindex, boolean nofollow) {
    Directives directives = Directives.ofHeaders(List.of(value));
    assertThat(directives.noindex() != null).isEqualTo(noindex);
    assertThat(directives.nofollow()).isEqualTo(nofollow);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "0;URL=/a|0|/a",
        "0.5 , url = '/a;b' x|0|/a;b",
        "5; /a|5|/a",
        "00 url.html|0|url.html"
      })
  void readsRefreshes(String content, int seconds, String href) {
    assertThat(Refresh.parse(content)).isEqualTo(new Refresh(seconds, href));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "60", "0;", "url=/a", "-1;url=/a"})
  void aRefreshWithNoDelayOrNoTargetIsNone(String content) {
    assertThat(Refresh.parse(content)).isNull();
  }

  @Test
  void readsLinkHeaders() {
    assertThat(
            LinkHeader.parse(
                List.of(
                    "</a,b>; title=\"<x>; rel=no\"; REL=\"next canonical\", </c>;rel=canonical;anchor=\"#d\", </de>;rel=alternate;hreflang=de")))
        .containsExactly(
            new LinkHeader("/a,b", Set.of("next", "canonical"), null, null),
            new LinkHeader("/de", Set.of("alternate"), "de", null));
  }

  @Test
  void noiseNeverThrowsAndInventsNothing() {
    String[] pieces = {
      "<",
      ">",
      ";",
      ",",
      ":",
      "=",
      "\"",
      "'",
      "\\",
      " ",
      "0",
      ".",
      "url",
      "rel",
      "noindex",
      "googlebot",
      "max-snippet",
      "é",
      "\n",
      "2024-02-30",
      "T25:00",
      "Z"
    };
    Random random = new Random(3);
    for (int i = 0; i < 30_000; i++) {
      String text =
          random
              .ints(i % 1000 == 0 ? 20_000 : random.nextInt(12), 0, pieces.length)
              .mapToObj(piece -> pieces[piece])
              .collect(joining());
      assertThat(Directives.ofHeaders(List.of(text)).noindex() == null || text.contains("noindex"))
          .isTrue();
      assertThat(LinkHeader.parse(List.of(text)))
          .allMatch(link -> text.contains("<" + link.href() + ">"));
      Refresh refresh = Refresh.parse(text);
      assertThat(refresh == null || text.contains(refresh.href())).isTrue();
      assertThat(Dates.parse(text)).isNull();
    }
  }
}
