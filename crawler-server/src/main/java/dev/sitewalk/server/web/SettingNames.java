package dev.sitewalk.server.web;

import dev.sitewalk.text.Setting;
import java.util.function.Function;

/**
 * What the pages call each setting. One that has no field is called by its key in the config file.
 *
 * @param options gives each one's option on the command line
 */
public record SettingNames(Function<Setting, String> options) implements Function<Setting, String> {
  static final String PUBLISH_ANYWAY = "“Publish anyway”";

  @Override
  public String apply(Setting setting) {
    return switch (setting) {
      case START -> "The address";
      case EVERY -> "“Interval”";
      case CRON -> "“Cron times”";
      case TIMEZONE -> "“Time zone”";
      case MAX_PAGES -> "“Page limit”";
      case MAX_DEPTH -> "“Click limit”";
      case DELAY -> "“Delay”";
      case INCLUDE -> "“Include”";
      case EXCLUDE -> "“Exclude”";
      case UNLIST -> "“Unlist”";
      case KEEP -> "“Keep”";
      case STRIP_PARAM -> "“Strip parameters”";
      case KEEP_PARAM -> "“Keep parameters”";
      case CHECK -> "“Also check” in the settings";
      case STRATEGY -> "“Strategy”";
      case FOLLOW_NOFOLLOW -> "“Follow nofollow links” in the settings";
      case NO_TRAP_DETECTION -> "“Fetch views and traps” in the settings";
      case USER -> "“User name”";
      case HEADER -> "“Secret header”";
      case RENDER -> "“Use a browser: always”";
      case RENDER_AUTO -> "“Use a browser: where it helps”";
      case NO_RENDER -> "“Use a browser: never”";
      case STAGING -> "“Staging site” in the settings";
      case IGNORE_ROBOTS -> "“Ignore robots.txt” in the settings";
      case PUBLIC_URL -> "“Public address”";
      case SEED_URLS -> "“More pages to start from”";
      case NO_SITE_SITEMAP -> "“Do not read the site's own sitemap”";
      case HREFLANG -> "“List each page's translations” in the settings";
      case SITEMAP_URL -> "“Sitemap's address”";
      case PUBLISH -> "“Upload to”";
      case SSH_FINGERPRINT -> "“Server's fingerprint”";
      case S3_ENDPOINT -> "“S3 endpoint”";
      case INDEXNOW_KEY -> "“IndexNow key”";
      case NOTIFY -> "“Webhook”";
      case FORCE -> PUBLISH_ANYWAY;
      default -> "the config file's “" + options.apply(setting).replaceFirst("^--", "") + "”";
    };
  }
}
