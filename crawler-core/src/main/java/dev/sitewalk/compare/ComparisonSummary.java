package dev.sitewalk.compare;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.text.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison in one sentence: who leads on importance, and who on depth. */
record ComparisonSummary(Comparison comparison) {
  private static final int EARLY = 25;

  String sentence() {
    List<StrategyResult> results = comparison.strategies();
    // Strategies that all finish the site end level, so they are compared on the way there.
    boolean level = comparison.reachedByAll() == comparison.reachedByAny();
    int percent = level ? EARLY : 100;
    String fetches =
        Words.number(comparison.fetchesAt(percent))
            + (comparison.fetchesAt(percent) == 1 ? " fetch" : " fetches");
    String opening =
        level
            ? "All reach the same "
                + Words.count(comparison.reachedByAll(), "page")
                + " in the end; after "
                + fetches
            : "With " + fetches;

    int deepest =
        results.stream().mapToInt(result -> result.at(percent).depths().size() - 1).max().orElse(0);
    int deep = Math.max(2, Math.min(3, deepest));
    String rank =
        lead(
            result -> (int) Math.round(100 * result.at(percent).rankShare()),
            "%",
            "the most PageRank");
    String depth =
        lead(
            result -> result.at(percent).pagesFrom(deep),
            "",
            "the most pages " + deep + " or more clicks deep");
    if (rank == null && depth == null) {
      return opening + ", no strategy is ahead in PageRank or in deep pages.";
    }
    return opening
        + ", "
        + Stream.of(rank, depth).filter(Objects::nonNull).collect(joining(", and "))
        + ".";
  }

  /** Returns null if there is no difference. */
  private @Nullable String lead(ToIntFunction<StrategyResult> score, String unit, String what) {
    List<StrategyResult> results = comparison.strategies();
    StrategyResult last = Collections.min(results, Comparator.comparingInt(score));
    int best = results.stream().mapToInt(score).max().orElseThrow();
    List<String> leaders =
        results.stream()
            .filter(result -> score.applyAsInt(result) == best)
            .map(StrategyResult::name)
            .toList();
    if (leaders.size() == results.size()) {
      return null;
    }
    String names = String.join(", ", leaders).replaceFirst(", ([^,]+)$", " and $1");
    return names
        + (leaders.size() == 1 ? " has " : " have ")
        + what
        + " ("
        + Words.number(best)
        + unit
        + " against "
        + Words.number(score.applyAsInt(last))
        + unit
        + " for "
        + last.name()
        + ")";
  }
}
