package dev.sitewalk.internal.store;

import dev.sitewalk.internal.page.Dates;
import dev.sitewalk.result.DateSource;
import dev.sitewalk.result.Edit;
import dev.sitewalk.sitemap.W3cDate;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a page has changed over the visits, in constant space.
 *
 * @param changedIn the run that saw the latest change; 0 if none was seen
 * @param edit what that change was, if that is known
 */
public record History(
    @Nullable Lastmod lastmod, int changedIn, ChangeRate rate, @Nullable Edit edit) {
  /** Of a URL that has never answered with a page. */
  public static final History NONE = first(null);

  /** A date, and where it came from. */
  public record Lastmod(W3cDate date, DateSource source) {}

  public static History first(@Nullable Lastmod stated) {
    return new History(stated, 0, ChangeRate.UNKNOWN, null);
  }

  /** After a visit that found the same content. A new date alone moves nothing. */
  public History unchanged(Duration sinceLastVisit) {
    return new History(lastmod, changedIn, rate.after(sinceLastVisit, false), edit);
  }

  /**
   * After a visit that found other content: dated as the page says if that is later than before,
   * else now.
   */
  public History changed(Duration sinceLastVisit, @Nullable Lastmod stated, Edit found, int run) {
    return new History(
        isBefore(stated) ? stated : new Lastmod(W3cDate.of(found.seen()), DateSource.SEEN),
        run,
        rate.after(sinceLastVisit, true),
        found);
  }

  public History withEdit(@Nullable Edit found) {
    return new History(lastmod, changedIn, rate, found);
  }

  /**
   * Takes back what a clock that was ahead has left.
   *
   * @param latest the later of our time and the server's, so that a clock that is behind spoils
   *     nothing
   */
  public History corrected(Instant checked, @Nullable Lastmod stated, Instant latest) {
    boolean dateAhead =
        lastmod != null
            && lastmod
                .date()
                .instant()
                .isAfter(
                    lastmod.date().wholeDay()
                        ? latest.plus(Dates.EARLIEST_ZONE)
                        : latest.plusSeconds(60));
    boolean visitAhead = checked.isAfter(latest.plus(Dates.EARLIEST_ZONE));
    return new History(
        dateAhead
            ? (stated != null ? stated : new Lastmod(W3cDate.of(latest), DateSource.SEEN))
            : lastmod,
        changedIn,
        visitAhead ? ChangeRate.UNKNOWN : rate,
        edit);
  }

  /** Returns whether a stated date is later than the one that is kept. */
  public boolean isBefore(@Nullable Lastmod stated) {
    return stated != null
        && (lastmod == null || stated.date().instant().isAfter(lastmod.date().instant()));
  }

  public @Nullable W3cDate date() {
    return lastmod == null ? null : lastmod.date();
  }

  /** Returns whether its date is one that the page states. */
  public boolean isStatedByPage() {
    return lastmod != null && lastmod.source() == DateSource.PAGE;
  }
}
