package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.model.Difference;
import dev.sitewalk.internal.model.Excerpt;
import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.model.Parts;
import dev.sitewalk.internal.page.Selection;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.result.Edit;
import java.time.Instant;
import java.util.Optional;

/**
 * Two versions of a page, and whether its content differs between them. Changes that it shares with
 * other pages still count here, since only a whole run shows those.
 */
public record Versions(Content then, int reading, Fingerprint print, Parts parts) {
  public static Versions of(Content then, Content now) {
    return new Versions(then, now.reading(), now.facts().fingerprint(), now.parts());
  }

  /**
   * Returns false for a document, and for hashes that were made by other code or with other
   * selectors. Then only the bytes can be compared.
   */
  public boolean hasParts() {
    return parts.isKnown()
        && then.parts().selection() == parts.selection()
        && before().version() == print.version();
  }

  /** A page as it is served says nothing of the page as it is rendered. */
  public boolean hasOtherBytes() {
    return isSameView() && print.hasOtherBytesThan(before());
  }

  /** Returns the parts that differ; none if they cannot be compared. */
  public Difference difference() {
    if (!hasParts()
        || !isSameView()
        || (then.parts().packed().equals(parts.packed()) && !parts.anyVaries())) {
      return Difference.NONE;
    }
    // New markup may cut the same text into other blocks, and another host name or other settings
    // give the same links other addresses.
    boolean sameText =
        parts.selection() == Selection.NONE.signature()
            && before().text() == print.text()
            && !then.parts().anyVaries();
    return Difference.of(then.parts(), parts)
        .without(
            part ->
                switch (part.kind()) {
                  case TEXT, PRICE, NUMBER -> sameText;
                  case LINK, DATA -> then.reading() != reading;
                  default -> false;
                });
  }

  /**
   * Describes these changes. Of the old text, only the title and the last edit's words are known.
   */
  public Edit edit(Difference changes, Instant seen) {
    Optional<Excerpt> excerpt = parts.excerptOf(changes.added());
    boolean ofTitle =
        excerpt.isPresent()
            && changes.added().stream()
                .anyMatch(
                    part ->
                        part.kind() == Part.Kind.TITLE && part.value() == excerpt.get().value());
    int texts = changes.count(Part.Kind.TEXT) + changes.count(Part.Kind.PRICE);
    int links = changes.count(Part.Kind.LINK);
    return new Edit(
        seen,
        changes.count(Part.Kind.TITLE) > 0,
        texts + links > 0
            ? texts
            : changes.count(Part.Kind.NUMBER) + changes.count(Part.Kind.ARRANGEMENT),
        links,
        changes.count(Part.Kind.IMAGE),
        changes.count(Part.Kind.DATA) > 0,
        excerpt.map(Excerpt::text).orElse(null),
        ofTitle
            ? Optional.ofNullable(then.facts().title()).map(Excerpt::cut).orElse(null)
            : then.parts().excerptOf(changes.removed()).map(Excerpt::text).orElse(null));
  }

  private boolean isSameView() {
    return CrawlSettings.isSameView(then.reading(), reading);
  }

  private Fingerprint before() {
    return then.facts().fingerprint();
  }
}
