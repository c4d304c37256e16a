package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.LinkFollower;
import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Trap;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.result.Reason;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The listing rules that concern more than one page, in the order in which they apply. */
public final class Lister {

  private final Verdicts verdicts;
  private @Nullable Long duplicateGroup;
  private int listedDuplicate;

  private Lister(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  /** Completes a walk's verdicts and stores them. */
  public static Listing list(
      CrawlStore store, SiteRules rules, LinkGraphWalk walk, List<String> seedWarnings) {
    Verdicts verdicts = walk.verdicts();
    Lister lister = new Lister(verdicts);
    List<Trap> traps = walk.markTraps();
    new Canonicals(store, verdicts).settleAll();
    store.forEachDuplicate(lister::keepShortestDuplicate);
    verdicts.ids(Reason.REDIRECT).forEach(lister::markRedirect);
    lister.markChanges(new PublicationLog(store).lastListed(rules.site()));
    Listing listing =
        new Listing(
            store,
            rules,
            verdicts,
            traps,
            seedWarnings,
            Instant.ofEpochSecond(store.getNumber("run.touched")));
    if (!rules.extensions().enabled().isEmpty()) {
      store.forEachByUrl(
          verdicts::isListed,
          row ->
              verdicts.markIf(
                  row.id(),
                  Mark.INCOMPLETE_EXTENSION,
                  !new ExtensionData(listing, row).faults.isEmpty()));
    }
    listing.save();
    return listing;
  }

  private void keepShortestDuplicate(Long group, int id) {
    if (!verdicts.isListed(id)) {
      return;
    }
    if (group.equals(duplicateGroup)) {
      verdicts.set(id, Reason.DUPLICATE);
      verdicts.relate(id, listedDuplicate);
    } else {
      duplicateGroup = group;
      listedDuplicate = id;
    }
  }

  private void markRedirect(int id) {
    int hops = 0;
    for (int at = id;
        hops <= LinkFollower.MAX_REDIRECTS && verdicts.reason(at) == Reason.REDIRECT;
        at = verdicts.related(at)) {
      hops++;
    }
    // Only the first URL of a chain is marked: that is the one that pages link to.
    boolean first = verdicts.reason(verdicts.referrer(id)) != Reason.REDIRECT;
    verdicts.markIf(
        id,
        hops > LinkFollower.MAX_REDIRECTS ? Mark.REDIRECT_LOOP : Mark.REDIRECT_CHAIN,
        first && hops > 1);
  }

  private void markChanges(IntColumn before) {
    before.ids().filter(id -> !verdicts.isMet(id)).forEach(id -> verdicts.set(id, Reason.UNLINKED));
    verdicts
        .ids()
        .forEach(
            id -> {
              boolean was = before.get(id) != 0;
              verdicts.markIf(id, was ? Mark.REMOVED : Mark.ADDED, was != verdicts.isListed(id));
            });
  }
}
