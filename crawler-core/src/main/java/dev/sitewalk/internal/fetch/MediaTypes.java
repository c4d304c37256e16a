package dev.sitewalk.internal.fetch;

import static java.util.Objects.requireNonNullElse;

import java.net.URLConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  private static final String OFFICE = "application/vnd.openxmlformats-officedocument.";
  private static final String OPEN_DOCUMENT = "application/vnd.oasis.opendocument.";
  private static final Map<String, String> BY_EXTENSION =
      Map.ofEntries(
          Map.entry("html", "text/html"),
          Map.entry("htm", "text/html"),
          Map.entry("xhtml", "application/xhtml+xml"),
          Map.entry("js", "text/javascript"),
          Map.entry("mjs", "text/javascript"),
          Map.entry("css", "text/css"),
          Map.entry("pdf", "application/pdf"),
          Map.entry("rtf", "application/rtf"),
          Map.entry("doc", "application/msword"),
          Map.entry("xls", "application/vnd.ms-excel"),
          Map.entry("ppt", "application/vnd.ms-powerpoint"),
          Map.entry("docx", OFFICE + "wordprocessingml.document"),
          Map.entry("xlsx", OFFICE + "spreadsheetml.sheet"),
          Map.entry("pptx", OFFICE + "presentationml.presentation"),
          Map.entry("odt", OPEN_DOCUMENT + "text"),
          Map.entry("ods", OPEN_DOCUMENT + "spreadsheet"),
          Map.entry("odp", OPEN_DOCUMENT + "presentation"));

  private MediaTypes() {}

  /** Returns the type that a web server would give a file. */
  static String ofFile(Path file) {
    String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
    return BY_EXTENSION.getOrDefault(
        name.substring(name.lastIndexOf('.') + 1),
        requireNonNullElse(
            URLConnection.guessContentTypeFromName(name), "application/octet-stream"));
  }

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
