package dev.sitewalk.internal.notfound;

import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.text.CalendarWords;
import dev.sitewalk.internal.text.Tokenizer;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlShape;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a page's title and first heading say. */
final class Headline {

  private Headline() {}

  /**
   * Returns whether they say what an address says: they begin with the words of its last segment,
   * or if it has none there, they have all its numbers. "Issue 20" names /issue/20, and "30 May
   * 2026" /2026/05/30.
   */
  static boolean names(ParsedPage page, PageUrl url) {
    List<String> segments = UrlShape.segments(url);
    if (segments.isEmpty() || page.facts().says404()) {
      return false;
    }
    Tokenizer tokens = new Tokenizer(page.content().lang());
    String last = Escapes.decode(segments.get(segments.size() - 1));
    String stem = url.query() != null ? "" : last.replaceFirst("\\.[a-zA-Z]\\w{0,4}$", "");
    List<Integer> name = words(tokens.read(stem));
    if (!name.isEmpty()) {
      return Stream.of(page.facts().title(), page.facts().synopsis().heading())
          .filter(Objects::nonNull)
          .anyMatch(text -> Collections.indexOfSubList(words(tokens.read(text)), name) == 0);
    }
    List<Integer> numbers = numbers(tokens.read(Escapes.decode(url.pathAndQuery())));
    String headline = page.facts().headline();
    String months = CalendarWords.months(headline, page.content().lang());
    return !numbers.isEmpty() && numbers(tokens.read(headline + " " + months)).containsAll(numbers);
  }

  private static List<Integer> words(Tokenizer tokens) {
    return hashes(tokens, at -> tokens.type(at) == Tokenizer.Type.WORD);
  }

  private static List<Integer> numbers(Tokenizer tokens) {
    return hashes(tokens, at -> tokens.value(at) >= 0);
  }

  private static List<Integer> hashes(Tokenizer tokens, IntPredicate wanted) {
    return IntStream.range(0, tokens.size()).filter(wanted).mapToObj(tokens::hash).toList();
  }
}
