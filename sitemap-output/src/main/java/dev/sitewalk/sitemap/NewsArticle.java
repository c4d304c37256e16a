package dev.sitewalk.sitemap;

import java.util.regex.Pattern;

/**
 * What a news sitemap says of an article. Search engines want those of the last two days only.
 *
 * @param publication the publication's name
 * @param language an ISO 639 code, {@code zh-cn} or {@code zh-tw}
 * @param published when the article first appeared
 * @param title its headline
 */
public record NewsArticle(String publication, String language, W3cDate published, String title) {
  private static final Pattern LANGUAGE = Pattern.compile("zh-cn|zh-tw|[a-z]{2,3}");

  /** Refuses an article that lacks a required field. */
  public NewsArticle {
    if (publication.isBlank() || title.isBlank() || !LANGUAGE.matcher(language).matches()) {
      throw new IllegalArgumentException(
          "A news article needs a publication name, a title, and a language code such as en.");
    }
  }
}
