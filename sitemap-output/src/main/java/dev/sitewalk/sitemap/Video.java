package dev.sitewalk.sitemap;

import org.jspecify.annotations.Nullable;

/**
 * A video on a page.
 *
 * @param thumbnail the address of its preview image
 * @param title its title, cut to the schema's 100 characters
 * @param description what it shows, cut to the schema's 2,048 characters
 * @param content the address of the media file; this or {@code player} is required
 * @param player the address of a page that plays it
 * @param seconds its length, from 1 to {@link #MAX_SECONDS}
 */
public record Video(
    String thumbnail,
    String title,
    String description,
    @Nullable String content,
    @Nullable String player,
    @Nullable Integer seconds) {
  /** The longest duration that the extension can state. */
  public static final int MAX_SECONDS = 28_800;

  /** Refuses a video that lacks a required field. */
  public Video {
    Locations.check(thumbnail);
    if (title.isBlank() || description.isBlank() || (content == null && player == null)) {
      throw new IllegalArgumentException(
          "A video needs a title, a description, and a content or player URL.");
    }
    if (content != null) {
      Locations.check(content);
    }
    if (player != null) {
      Locations.check(player);
    }
    if (seconds != null && (seconds < 1 || seconds > MAX_SECONDS)) {
      throw new IllegalArgumentException("A video's duration must be 1 to 28,800 s: " + seconds);
    }
    title = cut(title, 100);
    description = cut(description, 2048);
  }

  private static String cut(String text, int characters) {
    return text.codePointCount(0, text.length()) <= characters
        ? text
        : text.substring(0, text.offsetByCodePoints(0, characters - 1)) + "…";
  }
}
