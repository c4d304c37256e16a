package dev.sitewalk.compare;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.Page;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * A comparison in words: what each of the two is ahead in, whether a third beats both, and advice.
 */
record ComparisonSummary(Comparison comparison) {
  /** The measures that the charts show, each rounded as it is shown. */
  private static final List<Measure> MEASURES =
      List.of(
          new Measure(
              "PageRank",
              at -> Math.round(1000 * at.rankShare()),
              value -> Words.percent(value / 1000.0),
              true),
          new Measure("sections", Coverage::sections, Words::number, false),
          new Measure(
              "pages " + Coverage.DEEP + " or more clicks deep",
              at -> at.pagesFrom(Coverage.DEEP),
              Words::number,
              true));

  private record Measure(
      String name,
      ToLongFunction<Coverage> of,
      LongFunction<String> text,
      boolean needsWholeSite) {}

  String text() {
    HeadToHead pair = comparison.headToHead();
    Strategy first = pair.first().strategy();
    Strategy second = pair.second().strategy();
    String leads =
        Stream.of(lead(first, second), lead(second, first))
            .flatMap(Optional::stream)
            .collect(joining("; "));
    return Stream.of(
            opening(pair),
            !leads.isEmpty()
                ? leads + "."
                : comparison.partial()
                    ? "Neither is ahead in sections."
                    : "Neither is ahead in PageRank, sections or deep pages.",
            comparison.partial() ? "" : third(first, second),
            advice())
        .filter(sentence -> !sentence.isEmpty())
        .collect(joining(" "));
  }

  private String opening(HeadToHead pair) {
    int count = comparison.fetchesAt(pair.percent());
    String fetches = Words.number(count) + (count == 1 ? " fetch" : " fetches");
    String names = pair.first().strategy() + " and " + pair.second().strategy();
    String start =
        pair.percent() == 100
            ? "With " + fetches + " each, " + names
            : names
                + " reach the same "
                + Words.count(comparison.of(pair.first().strategy()).at(100).pages(), "page")
                + " in the end. After "
                + fetches
                + " each, they";
    return start
        + " have "
        + Words.count(pair.both(), "page")
        + " in common; "
        + pair.first().strategy()
        + " alone has "
        + Words.number(pair.first().pages().size())
        + ", and "
        + pair.second().strategy()
        + " alone "
        + Words.number(pair.second().pages().size())
        + ".";
  }

  private Optional<String> lead(Strategy one, Strategy other) {
    String ahead =
        MEASURES.stream()
            .filter(measure -> !measure.needsWholeSite() || !comparison.partial())
            .filter(measure -> value(measure, one) > value(measure, other))
            .map(
                measure ->
                    measure.name()
                        + " ("
                        + measure.text().apply(value(measure, one))
                        + " against "
                        + measure.text().apply(value(measure, other))
                        + ")")
            .collect(joining(" and in "));
    return ahead.isEmpty() ? Optional.empty() : Optional.of(one + " is ahead in " + ahead);
  }

  private String third(Strategy first, Strategy second) {
    Measure rank = MEASURES.get(0);
    return comparison.strategies().stream()
        .map(StrategyResult::strategy)
        .filter(other -> value(rank, other) > Math.max(value(rank, first), value(rank, second)))
        .max(Comparator.comparingLong(other -> value(rank, other)))
        .map(
            best ->
                best
                    + " has more PageRank than either ("
                    + rank.text().apply(value(rank, best))
                    + ").")
        .orElse("");
  }

  private String advice() {
    if (comparison.partial()) {
      return "PageRank and click depths cannot be judged from a part of a site. Crawl all of it once, and compare again.";
    }
    if (comparison.deepPages().isEmpty()) {
      return "No page lies more than "
          + DeepPage.MOST_CLICKS
          + " clicks deep, so the site needs no new link.";
    }
    DeepPage deep = comparison.deepPages().get(0);
    return "The link that would help most is from "
        + shown(deep.hub())
        + " to "
        + shown(deep.page())
        + ". It "
        + deep.gain()
        + ".";
  }

  private long value(Measure measure, Strategy strategy) {
    return measure.of().applyAsLong(comparison.of(strategy).at(comparison.headToHead().percent()));
  }

  private static String shown(Page page) {
    String path = Addresses.readable(page.url().replaceFirst("^https?://[^/]*", ""));
    return Objects.equals(page.depth(), 0) ? "the start page" : Words.cut(path, 200);
  }
}
