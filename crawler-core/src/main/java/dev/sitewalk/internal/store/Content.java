package dev.sitewalk.internal.store;

import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.model.Parts;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Outline;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import org.jspecify.annotations.Nullable;

/**
 * What a 200 said.
 *
 * @param reading the signature of the settings that it was read with
 * @param servedAs a hash of the headers that bear on reading it; 0 if that is not known
 * @param lastModified the header's own text, for the next conditional request
 * @param headerDirectives what {@code X-Robots-Tag} forbids
 * @param droppedIds whether a session id was dropped from its links
 * @param outline the key of its {@link Outline}; 0 if no audit has read it
 */
public record Content(
    int reading,
    int servedAs,
    String mediaType,
    @Nullable String etag,
    @Nullable String lastModified,
    Directives headerDirectives,
    PageFacts facts,
    boolean droppedIds,
    Parts parts,
    long outline) {
  public Directives directives() {
    return facts.directives().and(headerDirectives);
  }

  public boolean isHtml() {
    return MediaTypes.isHtml(mediaType);
  }

  /**
   * Returns a hash that is equal for HTML pages with the same bytes and the same spelling of their
   * URL, or null. SQLite stores its 48 bits in six bytes.
   */
  @Nullable Long duplicateKey(PageUrl url) {
    return isHtml()
        ? Hashes.mix(facts.fingerprint().bytes(), Hashes.of(Site.spelling(url))) >> 16
        : null;
  }

  @Nullable Long copyKey() {
    return facts.digest().identity() == 0 ? null : Long.valueOf(facts.digest().identity());
  }
}
