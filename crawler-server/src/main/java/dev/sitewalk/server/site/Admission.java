package dev.sitewalk.server.site;

import static dev.sitewalk.result.InvalidSettingException.require;

import dev.sitewalk.options.Address;
import dev.sitewalk.options.Destination;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.round.Schedule;
import dev.sitewalk.text.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What settings from the browser must pass, beyond being valid. Each check throws {@link
 * InvalidSettingException}.
 */
final class Admission {
  private static final int MAX_URL = 2000;
  private static final Duration SHORTEST_INTERVAL = Duration.ofMinutes(5);
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{\\w+}");
  private static final Pattern WITH_PASSWORD = Pattern.compile("(?s)\\w+://[^:/]*:.*@.*");

  private Admission() {}

  /** Addresses are shown again, so none may hold a password. */
  static void checkText(SiteSettings settings) {
    if (settings.url().isEmpty() || settings.url().length() > MAX_URL) {
      throw new InvalidSettingException(
          Setting.START,
          "Give the site's address, such as example.com, in 2,000 characters at most.");
    }
    if (Json.write(settings.withoutSecrets()).contains("${")
        || settings.secrets().values().stream().anyMatch(VARIABLE.asPredicate())) {
      throw new InvalidSettingException(
          Setting.START, "Variables such as ${NAME} work only in the config file.");
    }
    refuseLogin(settings.url(), Setting.START);
    refuseLogin(settings.publicUrl(), Setting.PUBLIC_URL);
    refuseLogin(settings.sitemapUrl(), Setting.SITEMAP_URL);
    refuseLogin(settings.s3Endpoint(), Setting.S3_ENDPOINT);
    settings.seedUrls().stream()
        .filter(url -> url.contains("://"))
        .forEach(url -> refuseLogin(url, Setting.SEED_URLS));
    require(
        settings.secrets().containsKey(Secret.PASSWORD) == (settings.user() != null),
        Setting.USER,
        "and its password go together. A saved password is dropped when the name or the site's host changes");
    String publish = settings.publish();
    if (publish != null) {
      require(
          !WITH_PASSWORD.matcher(publish).matches(),
          Setting.PUBLISH,
          "takes no password, which has a field of its own");
      require(
          publish.contains("@"),
          Setting.PUBLISH,
          "takes sftp://user@host/folder, ftps://user@host/folder or s3://access-key@bucket/folder");
      require(
          settings.secrets().containsKey(Secret.PUBLISH_PASSWORD),
          Setting.PUBLISH,
          "needs its password. A saved one is dropped when the server or the user changes");
    }
  }

  /**
   * Refuses a schedule with less than 5 minutes between crawls. Checking 60 runs is enough, since
   * cron's minutes repeat every hour.
   */
  static void requireMinimumGap(Schedule schedule, Instant now) {
    Instant round = schedule.first(now);
    for (int i = 0; i < 60; i++) {
      Instant next = schedule.next(round, round);
      require(
          !next.isBefore(round.plus(SHORTEST_INTERVAL)),
          schedule instanceof Schedule.Every ? Setting.EVERY : Setting.CRON,
          "must leave 5 minutes or more between crawls");
      round = next;
    }
  }

  /**
   * Refuses private addresses when the settings are saved, to tell the user early. DNS can change
   * later, so each connection is checked too.
   */
  static void requirePublic(SiteSettings settings, @Nullable Destination destination) {
    refusePrivate(settings.url(), Setting.START);
    refusePrivate(settings.secrets().get(Secret.WEBHOOK), Setting.NOTIFY);
    refusePrivate(settings.s3Endpoint(), Setting.S3_ENDPOINT);
    if (destination != null && destination.protocol() != Destination.Protocol.S3) {
      refusePrivate(destination.host(), Setting.PUBLISH);
    }
  }

  private static void refuseLogin(@Nullable String url, Setting setting) {
    require(
        url == null || !Address.of(url, setting).hasLogin(),
        setting,
        "takes no login. Give the site's in its settings, which keep the password out of sight");
  }

  private static void refusePrivate(@Nullable String url, Setting setting) {
    require(
        url == null || !Address.of(url, setting).isPrivate(),
        setting,
        "leads to a private address. This server can be reached from other machines, so only its config file may name one");
  }
}
