package dev.sitewalk.server.site;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.Webhook;
import dev.sitewalk.options.Address;
import dev.sitewalk.options.Check;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.options.Timer;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.round.FollowUp;
import dev.sitewalk.server.round.Job;
import dev.sitewalk.server.round.Recipient;
import dev.sitewalk.server.round.Schedule;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Durations;
import dev.sitewalk.text.Setting;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes sites of what is entered in the browser. Paths, programs and the route of requests are the
 * operator's.
 *
 * @param sitemaps the folder in which each gets a folder for its sitemap
 * @param http says whether private addresses are refused; its login is never used
 * @param recipients the operator's webhooks, which hear of every site
 */
public record AddedSites(
    Path state,
    Path sitemaps,
    HttpOptions http,
    Clock clock,
    Timer timer,
    FollowUp followUp,
    List<Recipient> recipients,
    RenderOptions browser,
    String indexNowEndpoint) {
  public static final int MAX_SITES = 10_000;

  /**
   * Checks settings that have just been entered, and returns their site.
   *
   * @throws InvalidSettingException naming the setting at fault
   */
  public Site accept(SiteSettings entered) {
    SiteSettings settings = entered.withoutEmptySecrets();
    Admission.checkText(settings);
    Site site = toSite(settings, false);
    Admission.requireMinimumGap(site.schedule(), clock.instant());
    if (http.publicOnly()) {
      Admission.requirePublic(settings, site.job().destination());
    }
    return site;
  }

  /** {@code publicOnly} refuses private addresses even if this machine would allow them. */
  public Site toSite(SiteSettings settings, boolean publicOnly) {
    CrawlOptions options = crawlOptions(settings).http(requests(settings, publicOnly)).build();
    Site site =
        Site.of(
            new Job(options, SitemapOptions.at(sitemaps), followUp, null, List.of(), false),
            schedule(settings),
            settings.serveSitemap(),
            settings);
    SitemapOptions sitemap = SitemapOptions.at(sitemaps.resolve(site.id()));
    if (settings.sitemapUrl() != null) {
      sitemap =
          sitemap.withServedFrom(
              Address.of(settings.sitemapUrl(), Setting.SITEMAP_URL).sitemapFolder());
    }
    List<Recipient> all = new ArrayList<>(recipients);
    Optional.ofNullable(settings.secrets().get(Secret.WEBHOOK))
        .ifPresent(url -> all.add(new Recipient(Webhook.at(url), options.http())));
    String key = settings.secrets().get(Secret.INDEXNOW_KEY);
    FollowUp steps =
        key == null
            ? followUp
            : new IndexNowFollowUp(
                new SearchEngine.IndexNow(key.strip(), indexNowEndpoint), options.http(), followUp);
    return new Site(
        site.id(),
        site.stateFile(),
        new Job(options, sitemap, steps, destination(settings), all, site.job().checksLive()),
        site.schedule(),
        settings.serveSitemap(),
        settings);
  }

  private CrawlOptions.Builder crawlOptions(SiteSettings settings) {
    CrawlOptions.Builder options =
        CrawlOptions.from(settings.url())
            .state(state)
            .clock(clock)
            .timer(timer)
            .followNofollow(settings.followNofollow())
            .detectTraps(!settings.noTrapDetection())
            .staging(settings.staging())
            .ignoreRobots(settings.ignoreRobots())
            .siteSitemap(!settings.noSiteSitemap())
            .audit(true);
    if (settings.strategy() != null) {
      options.strategy(choice(Strategy.values(), settings.strategy(), Setting.STRATEGY));
    }
    switch (requireNonNullElse(settings.render(), "")) {
      case "" -> options.renderIfNeeded(browser);
      case "auto" -> options.renderAuto(browser);
      case "always" -> options.render(browser);
      case "never" -> options.noRender();
      default ->
          throw new InvalidSettingException(
              Setting.RENDER, "render must be auto, always or never.");
    }
    Optional.ofNullable(settings.maxPages()).ifPresent(options::maxPages);
    Optional.ofNullable(settings.maxDepth()).ifPresent(options::maxDepth);
    Optional.ofNullable(settings.publicUrl()).ifPresent(options::publicUrl);
    settings.seedUrls().forEach(options::seedUrl);
    settings.include().forEach(options::include);
    settings.exclude().forEach(options::exclude);
    settings.unlist().forEach(options::unlist);
    settings.keep().forEach(options::keep);
    settings.stripParams().forEach(options::stripParam);
    settings.keepParams().forEach(options::keepParam);
    settings.checks().forEach(check -> options.check(choice(Check.values(), check, Setting.CHECK)));
    return options.extensions(
        Extensions.of(
            Stream.of(Extension.IMAGES, Extension.HREFLANG)
                .filter(each -> each == Extension.IMAGES ? settings.images() : settings.hreflang())
                .toArray(Extension[]::new)));
  }

  private HttpOptions requests(SiteSettings settings, boolean publicOnly) {
    HttpOptions.Builder requests =
        http.forAnotherSite().publicOnly(publicOnly || http.publicOnly());
    if (settings.delay() != null) {
      requests.delay(duration(settings.delay(), Setting.DELAY));
    }
    if (settings.user() != null) {
      requests.user(settings.user(), settings.secrets().getOrDefault(Secret.PASSWORD, ""));
    }
    String header = settings.secrets().get(Secret.HEADER);
    if (header != null) {
      int colon = header.indexOf(':');
      requests.header(header.substring(0, Math.max(0, colon)).strip(), header.substring(colon + 1));
    }
    return requests.build();
  }

  /** This machine's own keys, known hosts and variables are never used. */
  private static @Nullable Destination destination(SiteSettings settings) {
    String password = settings.secrets().get(Secret.PUBLISH_PASSWORD);
    if (settings.publish() == null || password == null) {
      return null;
    }
    Destination.Builder destination = Destination.at(settings.publish()).password(password);
    Optional.ofNullable(settings.sshFingerprint()).ifPresent(destination::sshFingerprint);
    Optional.ofNullable(settings.s3Endpoint()).ifPresent(destination::s3Endpoint);
    return destination.build();
  }

  /**
   * Returns when these settings have a site crawled.
   *
   * @throws InvalidSettingException naming the setting at fault
   */
  public static Schedule schedule(SiteSettings settings) {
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
