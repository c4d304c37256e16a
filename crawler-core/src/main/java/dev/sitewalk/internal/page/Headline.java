package dev.sitewalk.internal.page;

import dev.sitewalk.internal.page.WordsAndNumbers.Token;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a page's title and first heading say. */
public final class Headline {
  private Headline() {}

  /**
   * Returns whether they say what an address says: by its last words, by its date, or as "Issue 20"
   * and "#20: Tea" do for /issue/20.
   */
  public static boolean names(ParsedPage page, PageUrl url) {
    CalendarWords calendar = CalendarWords.of(page.lang());
    List<String> name = withoutNumber(new Echo(url).name());
    WordsAndNumbers address = new WordsAndNumbers(calendar);
    address.read(Escapes.decode(url.pathAndQuery()));
    return Stream.of(page.facts().title(), page.facts().synopsis().heading())
        .filter(Objects::nonNull)
        .anyMatch(
            text -> {
              WordsAndNumbers headline = new WordsAndNumbers(calendar);
              headline.read(text);
              return (!name.isEmpty()
                      && !name.equals(List.of("404"))
                      && withoutNumber(Echo.words(text)).equals(name))
                  || hasDateOf(
                      address,
                      headline,
                      month -> CalendarWords.namesMonth(text, month, page.lang()))
                  || hasNumberOf(address, headline);
            });
  }

  public static boolean says404(PageFacts facts) {
    return Echo.words(of(facts)).contains("404");
  }

  public static String of(PageFacts facts) {
    return facts.title() + " " + facts.synopsis().heading();
  }

  /** A post's number may stand before its name, but so may an error's. */
  private static List<String> withoutNumber(List<String> words) {
    return words.stream()
        .dropWhile(word -> !word.equals("404") && word.chars().allMatch(Character::isDigit))
        .toList();
  }

  /** The month may be written out. */
  private static boolean hasDateOf(
      WordsAndNumbers address, WordsAndNumbers headline, IntPredicate namesMonth) {
    List<Token> numbers = dateOf(address).stream().filter(part -> part.value() >= 0).toList();
    List<Token> stated = dateOf(headline);
    List<Token> lacking =
        numbers.stream()
            .filter(part -> stated.stream().noneMatch(other -> other.hash() == part.hash()))
            .toList();
    return numbers.size() > 1
        && (lacking.isEmpty() || (lacking.size() == 1 && namesMonth.test(lacking.get(0).value())));
  }

  private static List<Token> dateOf(WordsAndNumbers text) {
    return IntStream.range(0, text.size())
        .filter(at -> !text.get(at).isWord() && text.isPartOfDate(at))
        .mapToObj(text::get)
        .toList();
  }

  /** "Error 404" is no name. */
  private static boolean hasNumberOf(WordsAndNumbers address, WordsAndNumbers headline) {
    int last = address.size() - 1;
    while (last > 0 && address.get(last).value() < 0) {
      last--;
    }
    if (last < 1 || !address.get(last - 1).isWord() || address.get(last).value() == 404) {
      return false;
    }
    long word = address.get(last - 1).hash();
    long number = address.get(last).hash();
    return (headline.size() > 0 && headline.get(0).hash() == number)
        || IntStream.range(1, headline.size())
            .anyMatch(
                at -> headline.get(at - 1).hash() == word && headline.get(at).hash() == number);
  }
}
