package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.page.Difference;
import dev.sitewalk.internal.page.Fingerprint;
import dev.sitewalk.internal.page.Parts;
import dev.sitewalk.internal.page.Selection;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.result.Edit;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Two versions of a page, and whether its content differs between them. Changes that it shares with
 * other pages still count here, since only a whole run shows those.
 */
public record Versions(Content then, int reading, Fingerprint print, Parts parts) {
  public static Versions of(Content then, Content now) {
    return new Versions(then, now.reading(), now.facts().fingerprint(), now.parts());
  }

  /**
   * Returns what has changed, or null if nothing has. Hashes made by other code, or with other
   * selectors, say nothing of each other. Then other bytes count only if the page's own date has
   * moved too.
   */
  public @Nullable Edit edit(boolean datedLater, Instant seen) {
    if (!CrawlSettings.isSameView(then.reading(), reading)) {
      return null;
    }
    Difference difference = difference();
    boolean changed =
        !isHashedAlike()
            ? datedLater && before().bytes() != print.bytes()
            : (then.parts().isKnown() && parts.isKnown())
                ? !difference.isEmpty()
                : !isSameAsAWhole();
    return changed ? difference.asEdit(seen) : null;
  }

  /** Returns the parts that differ; none if they cannot be compared. */
  public Difference difference() {
    if (then.parts().equals(parts) && !parts.anyVaries()) {
      return Difference.NONE;
    }
    if (!isHashedAlike()
        || !CrawlSettings.isSameView(then.reading(), reading)
        || !then.parts().isKnown()
        || !parts.isKnown()) {
      return Difference.NONE;
    }
    // New markup may cut the same text into other blocks, and other settings read the same links
    // differently.
    boolean sameText =
        parts.selection() == Selection.NONE.signature()
            && before().text() == print.text()
            && before().cues() == print.cues()
            && !then.parts().anyVaries();
    return Difference.of(then.parts(), parts)
        .without(
            part ->
                switch (part.kind()) {
                  case TEXT, NUMBER -> sameText;
                  case LINK -> then.reading() != reading;
                  default -> false;
                });
  }

  private boolean isHashedAlike() {
    return before().version() == print.version() && selectionOf(then.parts()) == selectionOf(parts);
  }

  private static int selectionOf(Parts parts) {
    return parts.isKnown() ? parts.selection() : Selection.NONE.signature();
  }

  private boolean isSameAsAWhole() {
    return then.reading() == reading
        ? before().content() == print.content()
        : before().text() == print.text();
  }

  private Fingerprint before() {
    return then.facts().fingerprint();
  }
}
