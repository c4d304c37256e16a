package dev.sitewalk.text;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Something that a user can set, as a {@link Message} refers to it. Later versions may add more.
 * The names are stored.
 */
public enum Setting {
  START,
  PUBLIC_URL,
  INCLUDE,
  EXCLUDE,
  UNLIST,
  STRIP_PARAM,
  KEEP_PARAM,
  NO_TRAP_DETECTION,
  FOLLOW_NOFOLLOW,
  CHECK,
  ADD_SITEMAP,
  CONTENT,
  IGNORE_CONTENT,
  STRATEGY,
  MAX_PAGES,
  MAX_DEPTH,
  MAX_TIME,
  IGNORE_ROBOTS,
  STATE,
  FRESH,
  FORCE,
  RULE_PATTERN,
  RULE_PRIORITY,
  RENDER,
  RENDER_AUTO,
  RENDER_WAIT,
  BROWSER,
  CONCURRENCY,
  DELAY,
  TIMEOUT,
  BACK_OFF,
  USER,
  HEADER,
  USER_AGENT,
  PROXY,
  TRUST,
  INSECURE,
  SEED_SITEMAP,
  SEED_LOG_CLIENTS,
  SEED_LOG_PARAM,
  NEWS_NAME,
  NEWS_LANGUAGE,
  INDEXNOW_KEY,
  INDEXNOW_ENDPOINT,
  BAIDU_TOKEN,
  BAIDU_ENDPOINT,
  SITEMAP_URL,
  LIVE,
  EVERY,
  CRON,
  TIMEZONE,
  KEEP,
  NO_RENDER,
  NO_SITE_SITEMAP,
  STAGING,
  HREFLANG,
  BASELINE,
  FAIL_ON,
  PUBLISH,
  SSH_KEY,
  SSH_FINGERPRINT,
  S3_ENDPOINT,
  NOTIFY,
  SEED_URLS;

  /** Returns the name as Java spells it, such as {@code maxPages}. */
  @Override
  public String toString() {
    if (this == NO_TRAP_DETECTION || this == NO_SITE_SITEMAP) {
      return this == NO_SITE_SITEMAP ? "siteSitemap(false)" : "detectTraps(false)";
    }
    return Pattern.compile("_(.)")
        .matcher(name().toLowerCase(Locale.ROOT))
        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
  }
}
