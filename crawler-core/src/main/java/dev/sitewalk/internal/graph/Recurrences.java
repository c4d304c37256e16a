package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.OwnText;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlShape;
import java.time.LocalDate;
import java.util.stream.IntStream;

/** How dated pages that say the same are spread over time. */
final class Recurrences {
  private static final int DAYS_OF_A_WEEK = 7;

  /** An event that goes on for longer most likely has no end date. */
  private static final int YEARS_OF_A_SERIES = 3;

  private final RecentHashes textOnDay = new RecentHashes();
  private final RecentHashes firstYears = new RecentHashes();

  /**
   * Takes note of a page, and returns whether it may be one of a rotation, such as of menus. A
   * day's page then says what no day within a week does, and a week's or month's says more than a
   * caption.
   */
  boolean rotates(PageUrl url, OwnText own) {
    LocalDate date = UrlShape.day(url);
    if (date == null) {
      return !own.brief();
    }
    long day = date.toEpochDay();
    textOnDay.putIfAbsent(Hashes.mix(own.hash(), day), 1);
    return IntStream.rangeClosed(-DAYS_OF_A_WEEK, DAYS_OF_A_WEEK)
        .noneMatch(days -> days != 0 && textOnDay.contains(Hashes.mix(own.hash(), day + days)));
  }

  /** Hears of a page that repeats another but for its dates. */
  void repeated(PageUrl url) {
    LocalDate date = UrlShape.day(url);
    if (date != null) {
      firstYears.putIfAbsent(Hashes.of(UrlShape.numberless(url)), date.getYear());
    }
  }

  /** Returns whether a URL is one more date of an event that has been repeating for years. */
  boolean isEndless(PageUrl url) {
    int first = firstYears.get(Hashes.of(UrlShape.numberless(url)));
    LocalDate date = first == 0 ? null : UrlShape.day(url);
    return date != null && Math.abs(date.getYear() - first) > YEARS_OF_A_SERIES;
  }
}
