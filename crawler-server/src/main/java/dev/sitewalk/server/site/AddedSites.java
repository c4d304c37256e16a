package dev.sitewalk.server.site;

import dev.sitewalk.options.Address;
import dev.sitewalk.options.Check;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.options.Timer;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.round.FollowUp;
import dev.sitewalk.server.round.Job;
import dev.sitewalk.server.round.Schedule;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Durations;
import dev.sitewalk.text.Setting;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes sites of what is entered in the browser. Paths, the route of requests and what follows a
 * round are the operator's.
 *
 * @param sitemaps the folder in which each gets a folder for its sitemap
 * @param http says whether private addresses are refused; its login is never used
 */
public record AddedSites(
    Path state, Path sitemaps, HttpOptions http, Clock clock, Timer timer, FollowUp followUp) {
  public static final int MAX_SITES = 10_000;

  private static final int MAX_URL = 2000;
  private static final Duration SHORTEST_INTERVAL = Duration.ofMinutes(5);

  /**
   * Checks settings that have just been entered, and returns their site.
   *
   * @throws InvalidSettingException naming the setting at fault
   */
  public Site accept(SiteSettings settings) {
    String url = settings.url();
    if (url.isEmpty() || url.length() > MAX_URL) {
      throw new InvalidSettingException(
          Setting.START,
          "Give the site's address, such as example.com, in 2,000 characters at most.");
    }
    if (Json.write(settings).contains("${")) {
      throw new InvalidSettingException(
          Setting.START, "Variables such as ${NAME} work only in the config file.");
    }
    Site site = toSite(settings, false);
    requireRest(site.schedule());
    if (!site.job().options().credentials().isEmpty()) {
      throw new InvalidSettingException(
          Setting.START,
          "A site with a login belongs in the config file, which keeps its password out of sight.");
    }
    if (http.publicOnly() && Address.of(url, Setting.START).isPrivate()) {
      throw new InvalidSettingException(
          Setting.START,
          "This server can be reached from other machines, so a site on a private address can be added only in the config file.");
    }
    return site;
  }

  /** {@code publicOnly} refuses private addresses even if this machine would allow them. */
  public Site toSite(SiteSettings settings, boolean publicOnly) {
    HttpOptions.Builder requests =
        http.forAnotherSite().publicOnly(publicOnly || http.publicOnly());
    if (settings.delay() != null) {
      requests.delay(duration(settings.delay(), Setting.DELAY));
    }
    CrawlOptions.Builder options =
        CrawlOptions.from(settings.url())
            .state(state)
            .clock(clock)
            .timer(timer)
            .http(requests.build())
            .followNofollow(settings.followNofollow())
            .detectTraps(!settings.noTrapDetection())
            .audit(true);
    if (settings.strategy() != null) {
      options.strategy(choice(Strategy.values(), settings.strategy(), Setting.STRATEGY));
    }
    Optional.ofNullable(settings.maxPages()).ifPresent(options::maxPages);
    Optional.ofNullable(settings.maxDepth()).ifPresent(options::maxDepth);
    settings.include().forEach(options::include);
    settings.exclude().forEach(options::exclude);
    settings.unlist().forEach(options::unlist);
    settings.keep().forEach(options::keep);
    settings.stripParams().forEach(options::stripParam);
    settings.keepParams().forEach(options::keepParam);
    settings.checks().forEach(check -> options.check(choice(Check.values(), check, Setting.CHECK)));
    options.extensions(settings.images() ? Extensions.of(Extension.IMAGES) : Extensions.NONE);
    Schedule schedule = schedule(settings);
    Site site =
        Site.of(
            new Job(options.build(), SitemapOptions.at(sitemaps), followUp, null, null, false),
            schedule,
            settings.serveSitemap(),
            settings);
    SitemapOptions sitemap = SitemapOptions.at(sitemaps.resolve(site.id()));
    if (settings.sitemapUrl() != null) {
      sitemap =
          sitemap.withServedFrom(
              Address.of(settings.sitemapUrl(), Setting.SITEMAP_URL).sitemapFolder());
    }
    return new Site(
        site.id(),
        site.stateFile(),
        new Job(site.job().options(), sitemap, followUp, null, null, site.job().checksLive()),
        schedule,
        settings.serveSitemap(),
        settings);
  }

  /** The gaps of a cron expression repeat within an hour's worth of its times. */
  private void requireRest(Schedule schedule) {
    Instant round = schedule.first(clock.instant());
    for (int i = 0; i < 60; i++) {
      Instant next = schedule.next(round, round);
      InvalidSettingException.require(
          !next.isBefore(round.plus(SHORTEST_INTERVAL)),
          schedule instanceof Schedule.Every ? Setting.EVERY : Setting.CRON,
          "must leave 5 minutes or more between crawls");
      round = next;
    }
  }

  private static Schedule schedule(SiteSettings settings) {
    String typed = settings.every() == null && settings.cron() == null ? "1d" : settings.every();
    Duration every = typed == null ? null : duration(typed, Setting.EVERY);

    try {
      return Schedule.of(
          every,
          settings.cron(),
          settings.timezone() == null ? ZoneOffset.UTC : ZoneId.of(settings.timezone()));
    } catch (DateTimeException e) {
      throw new InvalidSettingException(
          Setting.TIMEZONE, Setting.TIMEZONE, " takes a name such as Europe/Berlin.");
    }
  }

  private static Duration duration(String typed, Setting setting) {
    try {
      return Durations.parse(typed);
    } catch (IllegalArgumentException e) {
      throw new InvalidSettingException(
          setting, setting, ": ", String.valueOf(e.getMessage()), ".");
    }
  }

  private static <T> T choice(T[] choices, String typed, Setting setting) {
    return Stream.of(choices)
        .filter(choice -> choice.toString().equalsIgnoreCase(typed))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidSettingException(
                    setting, setting, " must be one of " + List.of(choices) + "."));
  }
}
