package dev.sitewalk.server.site;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.server.round.Round;
import dev.sitewalk.server.round.Schedule;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a site's rounds have gone. It is stored as JSON under these names.
 *
 * @param last the latest round, if there has been one
 * @param published the latest round that published a sitemap
 * @param failures how many rounds have failed or been refused, in all
 * @param stopped whether someone has stopped it, so that no round is due
 * @param setbacks the last rounds that did not go well, the latest first
 */
public record SiteStatus(
    @Nullable Last last,
    @Nullable Published published,
    long failures,
    boolean stopped,
    List<Setback> setbacks) {
  public static final SiteStatus NEW = new SiteStatus(null, null, 0, false, List.of());

  private static final int TREND = 20;
  private static final int SETBACKS = 20;

  public SiteStatus {
    setbacks = requireNonNullElse(setbacks, List.of());
  }

  /** How a round ended. */
  public enum Outcome {
    OK,
    /** Published, but some page or some later step failed. */
    INCOMPLETE,
    REFUSED,
    FAILED;

    public boolean isFailure() {
      return this == REFUSED || this == FAILED;
    }
  }

  /**
   * A round. Times are milliseconds since 1970.
   *
   * @param due from when the schedule counts on
   * @param forcible whether believing the site would get past what it met
   * @param heldBack whether its sitemap was written, but a finding or a failed upload kept it from
   *     going out
   */
  public record Last(
      Outcome outcome,
      long due,
      long began,
      long ended,
      String message,
      boolean forcible,
      boolean heldBack) {
    boolean callsForAlert() {
      return outcome.isFailure() || heldBack;
    }
  }

  /**
   * A round that did not go well. The site's own history lacks those that never got to a crawl's
   * end, and all that follows a crawl.
   *
   * @param run its number in that history, or 0 if it was not published
   */
  public record Setback(Outcome outcome, long began, long ended, int run, String why) {}

  /**
   * A sitemap.
   *
   * @param folder where its files were written, which the site's settings may no longer say
   * @param cutShort whether a limit kept its crawl from some pages
   * @param trend the listed counts of the last rounds, this one's last
   * @param files their names
   * @param urls the addresses to give search engines
   * @param notLive why search engines do not get it; null if the site was not asked
   */
  public record Published(
      long at,
      int listed,
      int problems,
      boolean cutShort,
      List<Integer> trend,
      List<String> files,
      List<String> urls,
      @Nullable List<String> notLive,
      @Nullable String folder) {}

  SiteStatus after(Last round, @Nullable Round done, Function<Setting, String> names) {
    List<Message> notLive = done == null ? null : done.delivery().notLive();
    String why = done == null ? round.message() : Message.join(" ", done.faults()).format(names);
    List<Setback> all =
        round.outcome() == Outcome.OK
            ? setbacks
            : Stream.concat(
                    Stream.of(
                        new Setback(
                            round.outcome(),
                            round.began(),
                            round.ended(),
                            done == null ? 0 : done.run(),
                            why)),
                    setbacks.stream())
                .limit(SETBACKS)
                .toList();
    if (done == null) {
      return new SiteStatus(round, published, failures + 1, false, all);
    }
    List<Integer> earlier = published == null ? List.of() : published.trend();
    int listed = done.summary().listed();
    return new SiteStatus(
        round,
        new Published(
            round.ended(),
            listed,
            done.problems(),
            done.cutShort(),
            Stream.concat(
                    earlier.stream().skip(Math.max(0, earlier.size() + 1 - TREND)),
                    Stream.of(listed))
                .toList(),
            done.publication().files().stream().map(file -> file.getFileName().toString()).toList(),
            done.publication().sitemapUrls(),
            notLive == null ? null : notLive.stream().map(fault -> fault.format(names)).toList(),
            String.valueOf(done.publication().files().get(0).toAbsolutePath().getParent())),
        failures,
        false,
        all);
  }

  public SiteStatus withStopped(boolean stopped) {
    return new SiteStatus(last, published, failures, stopped, setbacks);
  }

  /** Returns when the next round is due, by the last one; nothing if there has been none. */
  public Optional<Instant> next(Schedule schedule) {
    return Optional.ofNullable(last)
        .map(
            round ->
                schedule.next(
                    Instant.ofEpochMilli(round.due()), Instant.ofEpochMilli(round.ended())));
  }
}
