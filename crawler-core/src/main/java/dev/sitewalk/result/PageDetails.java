package dev.sitewalk.result;

import dev.sitewalk.text.Message;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * All that a run knows of one URL.
 *
 * @param detail {@link Page#detail}, for showing with your own names for settings
 * @param lastmodSource null if it has no lastmod
 * @param lastEdit the latest change that a crawl has seen in its content, if there was one
 * @param linkedFrom the page whose link leads here on the shortest path, past any redirects
 * @param inlinks how many pages link to it
 * @param wall what answered in its place in this run, if anything did
 * @param canonical the address that it names as canonical, be that its own
 * @param responseTime how long the server took to begin its answer
 * @param kind the pattern of its {@link PageKind}; null for a URL outside the site
 */
public record PageDetails(
    Page page,
    Verdict verdict,
    @Nullable Message detail,
    @Nullable DateSource lastmodSource,
    @Nullable Edit lastEdit,
    @Nullable String linkedFrom,
    int inlinks,
    Wall.@Nullable Kind wall,
    Synopsis synopsis,
    @Nullable String canonical,
    @Nullable Duration responseTime,
    @Nullable String kind) {
  /** For a URL that has no kind. */
  public PageDetails(
      Page page,
      Verdict verdict,
      @Nullable Message detail,
      @Nullable DateSource lastmodSource,
      @Nullable Edit lastEdit,
      @Nullable String linkedFrom,
      int inlinks,
      Wall.@Nullable Kind wall,
      Synopsis synopsis,
      @Nullable String canonical,
      @Nullable Duration responseTime) {
    this(
        page,
        verdict,
        detail,
        lastmodSource,
        lastEdit,
        linkedFrom,
        inlinks,
        wall,
        synopsis,
        canonical,
        responseTime,
        null);
  }

  /** Says what its lastmod is and where that came from, or why it has none. */
  public String describeLastmod() {
    return lastmodSource == null
        ? "none: neither the server nor the page gave a believable date, and no change has been seen"
        : page.lastmod() + ", " + lastmodSource.describe();
  }
}
