package dev.sitewalk.internal.baseline;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.page.Dates;
import dev.sitewalk.internal.seed.BaselineSitemap;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.result.DateSource;
import dev.sitewalk.sitemap.W3cDate;
import dev.sitewalk.text.Message;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the date that each page of a baseline has: its sitemap's, unless that is only a deploy's
 * time.
 */
final class BaselineDates {
  private final BaselineSitemap sitemap;
  private final Instant now;
  private final DeployTime inSitemap;
  private final DeployTime inPages;
  private final DeployTime ofServer;

  BaselineDates(Listing live, BaselineSitemap sitemap) {
    this.sitemap = sitemap;
    this.now = live.finished();
    // A sitemap that sitewalk wrote has no deploy times: equal dates there mean that the pages
    // changed together.
    this.inSitemap =
        DeployTime.among(
            sitemap.isOurs()
                ? Stream.empty()
                : sitemap.pages().mapToObj(this::published).filter(Objects::nonNull));
    this.inPages = DeployTime.among(inSitemap.exists() ? ownDates(live, true) : Stream.empty());
    this.ofServer = DeployTime.among(ownDates(live, false));
  }

  /**
   * Returns a page's date.
   *
   * @param entry the id under which the sitemap has the page, or 0
   * @param own what the page or its server says
   */
  History.@Nullable Lastmod of(int entry, History.@Nullable Lastmod own) {
    W3cDate published = published(entry);
    boolean ownIsTrue =
        own != null && !(own.source() == DateSource.PAGE ? inPages : ofServer).contains(own.date());
    if (published != null && !(ownIsTrue && inSitemap.contains(published))) {
      return new History.Lastmod(published, DateSource.BASELINE);
    }
    return ownIsTrue && !(entry != 0 && sitemap.isOurs()) ? own : null;
  }

  Optional<Message> note() {
    return Optional.of(inSitemap)
        .filter(DeployTime::exists)
        .map(
            deploy ->
                Message.of(
                    "Nearly all dates of the live sitemap are one moment, ",
                    W3cDate.of(Instant.ofEpochSecond(deploy.fromSecond())),
                    ", so they are the time of a deploy. A page that has a date of its own gets that one; the others keep theirs until they are edited."));
  }

  private @Nullable W3cDate published(int entry) {
    W3cDate date = sitemap.dateOf(entry);
    return date != null && Dates.isPossible(date, now) ? date : null;
  }

  private static Stream<W3cDate> ownDates(Listing live, boolean statedInPage) {
    return live.verdicts()
        .ids(Mark.DATED)
        .mapToObj(id -> requireNonNull(live.store().row(id).history().lastmod()))
        .filter(lastmod -> (lastmod.source() == DateSource.PAGE) == statedInPage)
        .map(History.Lastmod::date);
  }
}
