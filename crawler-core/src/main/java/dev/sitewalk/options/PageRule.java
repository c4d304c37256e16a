package dev.sitewalk.options;

import dev.sitewalk.internal.url.UrlGlob;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.sitemap.ChangeFrequency;
import dev.sitewalk.text.Setting;
import org.jspecify.annotations.Nullable;

/**
 * Sitemap values chosen by the site's owner for some pages. For each value, the first matching rule
 * that sets it wins.
 *
 * @param pattern a robots.txt-style pattern on path and query
 * @param priority replaces the priority that click depth gives
 * @param changefreq replaces the frequency learned from history
 */
public record PageRule(
    String pattern, @Nullable Double priority, @Nullable ChangeFrequency changefreq) {
  /** Refuses a bad pattern or priority. */
  public PageRule {
    UrlGlob.check(pattern, Setting.RULE_PATTERN);
    if (priority != null && !(priority >= 0 && priority <= 1)) {
      throw new InvalidSettingException(
          Setting.RULE_PRIORITY, "priority must be from 0.0 to 1.0, not " + priority + ".");
    }
  }
}
