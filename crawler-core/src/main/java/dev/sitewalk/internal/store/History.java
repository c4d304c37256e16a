package dev.sitewalk.internal.store;

import dev.sitewalk.sitemap.W3cDate;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a page has changed over the visits, in constant space.
 *
 * @param changedIn the edition of the sitemap that first shows the latest change; 0 if none was
 *     seen
 */
public record History(@Nullable Lastmod lastmod, int changedIn, ChangeRate rate) {
  /** A date, and where it came from. */
  public record Lastmod(W3cDate date, Source source) {}

  /** Where a lastmod came from. The names are stored. */
  public enum Source {
    HEADER,
    PAGE,
    SEEN,
    FILE
  }

  public static History first(@Nullable Lastmod stated) {
    return new History(stated, 0, ChangeRate.UNKNOWN);
  }

  /** After a visit that found the same content. A new date alone moves nothing. */
  public History unchanged(Duration sinceLastVisit) {
    return new History(lastmod, changedIn, rate.after(sinceLastVisit, false));
  }

  /**
   * After a visit that found other content: dated as the page says if that is later than before,
   * else now.
   */
  public History changed(
      Duration sinceLastVisit, @Nullable Lastmod stated, Instant now, int edition) {
    boolean later =
        stated != null
            && (lastmod == null || stated.date().instant().isAfter(lastmod.date().instant()));
    return new History(
        later ? stated : new Lastmod(W3cDate.of(now), Source.SEEN),
        edition,
        rate.after(sinceLastVisit, true));
  }

  public @Nullable W3cDate date() {
    return lastmod == null ? null : lastmod.date();
  }
}
