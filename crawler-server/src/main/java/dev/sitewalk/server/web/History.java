package dev.sitewalk.server.web;

import dev.sitewalk.result.Run;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.SiteStatus;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A site's last rounds: the runs in its state, and what the server knows of those that did not go
 * well.
 */
public record History(SiteView view, Layout layout) {
  private static final int SHOWN = 30;
  private static final int WORDS = 200;

  /** One round. {@code changes} is null if there are none to show. */
  public record Row(
      String began,
      String outcome,
      @Nullable String problem,
      @Nullable String count,
      int number,
      @Nullable String changes,
      String noChanges,
      String took) {}

  /** Returns the latest first. */
  List<Row> rows(List<Run> runs) {
    List<SiteStatus.Setback> setbacks = view.status().setbacks();
    Stream<Row> unpublished =
        setbacks.stream()
            .filter(setback -> setback.outcome().isFailure())
            .map(
                setback ->
                    new Row(
                        SiteJson.time(Instant.ofEpochMilli(setback.began())),
                        nameOf(setback.outcome()),
                        words(setback.why()),
                        null,
                        0,
                        null,
                        "not published",
                        took(Duration.ofMillis(setback.ended() - setback.began()))));
    Stream<Row> stored =
        runs.stream()
            .filter(
                run ->
                    run.outcome() == Run.Outcome.ACCEPTED
                        || (run.outcome() != Run.Outcome.UNFINISHED
                            && setbacks.stream().noneMatch(setback -> endedIn(run, setback))))
            .map(
                run ->
                    row(
                        run,
                        setbacks.stream()
                            .filter(setback -> setback.run() == run.number())
                            .findFirst()
                            .orElse(null)));
    return Stream.concat(unpublished, stored)
        .sorted(Comparator.comparing(Row::began).reversed())
        .limit(SHOWN)
        .toList();
  }

  private static boolean endedIn(Run run, SiteStatus.Setback setback) {
    long ended = run.ended().getEpochSecond();
    return ended >= setback.began() / 1000 && ended <= setback.ended() / 1000;
  }

  private Row row(Run run, SiteStatus.@Nullable Setback setback) {
    boolean accepted = run.outcome() == Run.Outcome.ACCEPTED;
    String problem =
        setback != null
            ? setback.why()
            : run.problem() != null
                ? layout.words(run.problem())
                : run.failed() > 0
                    ? Words.count(run.failed(), "page") + " could not be fetched."
                    : null;
    return new Row(
        SiteJson.time(run.began()),
        !accepted ? nameOf(run.outcome()) : problem == null ? "ok" : "incomplete",
        problem == null ? null : words(problem),
        run.listed() == 0 ? null : Words.number(run.listed()),
        run.number(),
        accepted && !run.isFirst() && run.added() + run.changed() + run.removed() > 0
            ? changesOf(run)
            : null,
        !accepted ? "not published" : run.isFirst() ? "first sitemap" : "none",
        took(run.took()));
  }

  private String words(String message) {
    return Words.cut(Addresses.readable(new Wording(view).past(message)), WORDS);
  }

  private static String nameOf(Enum<?> outcome) {
    return outcome.name().toLowerCase(Locale.ROOT);
  }

  private static String took(Duration time) {
    return Words.duration(Collections.max(List.of(time, Duration.ofSeconds(1))));
  }

  private static String changesOf(Run run) {
    return Stream.of(
            Map.entry("added", run.added()),
            Map.entry("changed", run.changed()),
            Map.entry("removed", run.removed()))
        .filter(count -> count.getValue() > 0)
        .map(count -> Words.number(count.getValue()) + " " + count.getKey())
        .collect(Collectors.joining(", "));
  }
}
