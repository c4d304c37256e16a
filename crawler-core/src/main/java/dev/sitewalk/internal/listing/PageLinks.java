package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.Outline;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.Place;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A page's links with their words and places. A canonical is no link. */
public final class PageLinks {
  private PageLinks() {}

  /** A link to the URL with this id. */
  public record To(int target, Outline.Anchor anchor) {}

  /** Returns them in document order, and then those of which only the target is known. */
  public static List<To> of(CrawlStore store, Row page) {
    Links links = page.answer().links();
    Outline outline = store.outline(page);
    List<To> all = new ArrayList<>();
    BitSet written = new BitSet();
    for (Outline.Anchor anchor : outline.anchors()) {
      if (anchor.link() == Outline.Anchor.SELF) {
        all.add(new To(page.id(), anchor));
      } else {
        all.add(new To(links.target(anchor.link()), anchor));
        written.set(anchor.link());
      }
    }
    for (int i = written.nextClearBit(0); i < links.size(); i = written.nextClearBit(i + 1)) {
      LinkKind kind = links.kind(i);
      if (!kind.costsNoClick()) {
        boolean unseen = kind.isFromHeader() || kind.isAlternate() || !outline.equals(Outline.NONE);
        Place place =
            unseen ? Place.HEAD : kind == LinkKind.NAVIGATION ? Place.TEMPLATE : Place.CONTENT;
        all.add(new To(links.target(i), new Outline.Anchor(i, "", "", "", place)));
      }
    }
    return all;
  }
}
