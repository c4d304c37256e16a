package dev.sitewalk.result;

import dev.sitewalk.text.Words;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a crawl found changed in a page's own content. If nothing is named, the page was compared as
 * a whole, as a PDF is.
 *
 * @param seen when the crawl saw it
 * @param texts how many blocks of text came, went or changed
 * @param structuredData whether its JSON-LD changed
 * @param newText how one block that came or changed begins
 * @param oldText how one that went or changed began, where that is still known
 */
public record Edit(
    Instant seen,
    boolean title,
    int texts,
    int links,
    int images,
    boolean structuredData,
    @Nullable String newText,
    @Nullable String oldText) {
  /** An edit with no excerpts. */
  public Edit(
      Instant seen, boolean title, int texts, int links, int images, boolean structuredData) {
    this(seen, title, texts, links, images, structuredData, null, null);
  }

  /**
   * Says what changed and when, such as "the title, 2 text blocks, seen at 2025-01-02T03:00:00Z",
   * and quotes the excerpts.
   */
  public String describe() {
    String named =
        Stream.of(
                title ? "the title" : "",
                texts == 0 ? "" : Words.count(texts, "text block"),
                links == 0 ? "" : Words.count(links, "link"),
                images == 0 ? "" : Words.count(images, "image"),
                structuredData ? "the structured data" : "")
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(", "));
    return (named.isEmpty() ? "the content" : named)
        + ", seen at "
        + seen
        + (newText == null ? "" : "; now \"" + newText + "\"")
        + (oldText == null ? "" : "; before \"" + oldText + "\"");
  }
}
