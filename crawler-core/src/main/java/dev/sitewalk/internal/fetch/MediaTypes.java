package dev.sitewalk.internal.fetch;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a Content-Type means for a sitemap. */
public final class MediaTypes {

  private static final List<String> DOCUMENTS =
      List.of(
          "application/pdf",
          "application/x-pdf",
          "application/msword",
          "application/rtf",
          "text/rtf",
          "application/vnd.ms-excel",
          "application/vnd.ms-powerpoint",
          "application/vnd.ms-word",
          "application/vnd.openxmlformats-officedocument.",
          "application/vnd.oasis.opendocument.");

  private MediaTypes() {}

  /**
   * Returns the bare, lower-case type. Servers send {@code text/html; charset} and {@code
   * text/html, text/html} too.
   */
  public static String of(@Nullable String contentType) {
    String header = contentType == null ? "" : contentType.strip();
    int end = 0;
    while (end < header.length() && end < 128 && ";, ".indexOf(header.charAt(end)) < 0) {
      end++;
    }
    return header.substring(0, end).toLowerCase(Locale.ROOT);
  }

  public static boolean isHtml(String mediaType) {
    return mediaType.equals("text/html") || mediaType.equals("application/xhtml+xml");
  }

  /** Returns whether search engines index this type as a page. */
  public static boolean isListable(String mediaType) {
    return isHtml(mediaType) || DOCUMENTS.stream().anyMatch(mediaType::startsWith);
  }
}
