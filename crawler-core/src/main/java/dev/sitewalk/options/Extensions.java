package dev.sitewalk.options;

import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.text.Setting;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sitemap extensions that a crawl gathers and writes.
 *
 * @param newsName the publication's name, in place of the one that its pages state
 * @param newsLanguage its language, in place of the one that its pages state
 */
public record Extensions(
    Set<Extension> enabled, @Nullable String newsName, @Nullable String newsLanguage) {
  /** No extensions. */
  public static final Extensions NONE = of();

  /** Refuses a language that is no language code. */
  public Extensions {
    InvalidSettingException.require(
        newsLanguage == null || newsLanguage.matches("(?i)[a-z]{2,3}([-_]\\w+)*"),
        Setting.NEWS_LANGUAGE,
        "takes a code such as en or zh-cn");
    enabled = Set.copyOf(enabled);
  }

  /** Returns these extensions, with news details taken from the pages. */
  public static Extensions of(Extension... enabled) {
    return new Extensions(Set.copyOf(List.of(enabled)), null, null);
  }

  /** Returns whether an extension is on. */
  public boolean has(Extension extension) {
    return enabled.contains(extension);
  }
}
