package dev.sitewalk.internal.page;

import dev.sitewalk.sitemap.W3cDate;
import java.util.List;

/**
 * What a page offers to the sitemap extensions that are on, as it states it. Missing text is empty.
 *
 * @param images addresses
 */
public record Extras(
    List<String> images, List<Translation> translations, List<Clip> clips, List<Article> articles) {
  public static final Extras NONE = new Extras(List.of(), List.of(), List.of(), List.of());

  /** An hreflang alternate, under the site's own address. */
  public record Translation(String code, String url) {}

  /** A video. {@code seconds} is 0 if it is not stated. */
  public record Clip(
      String thumbnail,
      String title,
      String description,
      String content,
      String player,
      long seconds) {}

  /** The page as a news article; there is one at most. */
  public record Article(String publication, String language, W3cDate published, String title) {}
}
