package dev.sitewalk.internal.store;

import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a URL that has been asked for.
 *
 * @param run the run that asked last
 * @param checked when the facts were last confirmed
 * @param status the HTTP status of the answer that the facts come from, or 0
 * @param location a redirect's target, as the server wrote it
 * @param content what a 200 said
 * @param fault why the latest request failed; any content is then from an earlier answer
 * @param former what the last 200 said, while the URL redirects or is broken; if the page comes
 *     back unchanged, so does its lastmod
 */
public record PageRecord(
    int run,
    Instant checked,
    int status,
    @Nullable String location,
    @Nullable Content content,
    Links links,
    @Nullable Fault fault,
    @Nullable Content former) {
  /**
   * What a 200 said.
   *
   * @param parser the signature of the settings that it was read with
   * @param lastModified the header's own text, for the next conditional request
   * @param headerDirectives what {@code X-Robots-Tag} forbids
   */
  public record Content(
      int parser,
      String mediaType,
      @Nullable String etag,
      @Nullable String lastModified,
      Directives headerDirectives,
      PageFacts facts,
      History history) {
    public Directives directives() {
      return facts.directives().and(headerDirectives);
    }

    /**
     * Returns a hash that is equal for HTML pages with the same bytes and the same spelling of
     * their URL, or null.
     */
    @Nullable Long duplicateKey(PageUrl url) {
      return isHtml()
          ? Hashes.mix(facts.fingerprint().bytes(), Hashes.of(Site.spelling(url)))
          : null;
    }

    public boolean isHtml() {
      return MediaTypes.isHtml(mediaType);
    }
  }

  /**
   * A failed request.
   *
   * @param since when the page began to fail
   */
  public record Fault(int status, String message, Instant since) {}

  /**
   * Returns whether the link at this place may be followed. A nofollow page still has its canonical
   * fetched, since that is the only way to tell which of the two to list.
   */
  public boolean follows(int link) {
    LinkKind kind = links.kind(link);
    boolean nofollowPage =
        content != null
            && (content.facts().directives().nofollow() || content.headerDirectives().nofollow());
    return kind.isFree()
        || (kind != LinkKind.NOFOLLOW && kind != LinkKind.SIGN_OUT && !nofollowPage);
  }

  /** Returns what the latest 200 said, however long ago. */
  public @Nullable Content lastContent() {
    return content != null ? content : former;
  }

  /** Returns where a redirect or an instant refresh leads, or 0. */
  public int redirectTarget() {
    return links.first(kind -> kind == LinkKind.REDIRECT);
  }
}
