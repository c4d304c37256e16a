package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;
import static org.apache.commons.lang3.StringUtils.substringBeforeLast;

import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.Reason;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Identical pages are one page under any addresses. This lists the best address of each. */
final class Copies {
  private final Listing listing;
  private final Verdicts verdicts;
  private final Lister.Context context;

  /** An address, and what speaks for it. */
  private record Address(int id, String spelling, int parameters, boolean ownCanonical) {
    Address(Row row) {
      this(
          row.id(),
          Site.spelling(row.url()),
          row.url().parameters().size(),
          requireNonNull(row.content()).facts().synopsis().selfCanonical());
    }
  }

  private Copies(Listing listing, Lister.Context context) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
    this.context = context;
  }

  /** Of pages with the same bytes at two spellings, such as /a and /a/, lists the shortest. */
  static void keepShortestSpelling(Listing listing) {
    Verdicts verdicts = listing.verdicts();
    listing
        .store()
        .forEachDuplicate(
            all -> {
              List<Integer> listed = all.stream().filter(verdicts::isListed).toList();
              listed.stream().skip(1).forEach(id -> verdicts.setDuplicate(id, listed.get(0)));
            });
  }

  static void keepOne(Listing listing, Lister.Context context) {
    Copies copies = new Copies(listing, context);
    listing.store().forEachCopy(copies::settle);
    Verdicts verdicts = listing.verdicts();
    verdicts
        .ids(Reason.DUPLICATE)
        .filter(id -> verdicts.has(verdicts.original(id), Mark.COPY))
        .forEach(id -> copies.leaveOut(id, verdicts.original(verdicts.original(id))));
  }

  /** A start page that shows a random item is like that item's own page only by chance. */
  private void settle(List<Integer> all) {
    List<Integer> group =
        all.stream()
            .filter(id -> verdicts.isListed(id) && !(context.randomStart() && verdicts.isStart(id)))
            .toList();
    if (group.size() < 2) {
      return;
    }
    int best = best(group);
    boolean keepsAll = listing.rules().settings().isOn(CrawlSettings.Key.NO_TRAP_DETECTION);
    for (int id : group) {
      if (id != best && (keepsAll || context.walk().isNamedAsPage(id))) {
        verdicts.setLookalike(id, best);
      } else if (id != best) {
        leaveOut(id, best);
      }
    }
  }

  /** The group comes in order of length, so the shortest of equals wins. */
  private int best(List<Integer> group) {
    List<Address> addresses = group.stream().map(listing.store()::row).map(Address::new).toList();
    Map<String, Integer> fewest = new HashMap<>();
    addresses.forEach(each -> fewest.merge(each.spelling, each.parameters, Math::min));
    Predicate<Address> liesBelowAnother =
        each ->
            !each.spelling.isEmpty() && fewest.containsKey(substringBeforeLast(each.spelling, "/"));
    LinkGraphWalk walk = context.walk();
    // A page's link to its own copy, such as to its print view, says nothing for that copy.
    Set<Integer> members = Set.copyOf(group);
    Predicate<Address> ownCopy =
        liesBelowAnother.and(each -> members.contains(verdicts.holder(each.id)));
    Comparator<Address> order =
        Comparator.comparing((Address each) -> !verdicts.isStart(each.id))
            .thenComparing(each -> !walk.isNamedAsPage(each.id))
            .thenComparing(each -> !each.ownCanonical)
            .thenComparing(each -> each.parameters > fewest.getOrDefault(each.spelling, 0))
            .thenComparing(each -> !walk.isLinkedInContent(each.id) || ownCopy.test(each))
            .thenComparing(liesBelowAnother::test)
            .thenComparing(each -> !walk.outcomes().isOfAddingKind(each.id))
            .thenComparing(each -> Integer.toUnsignedLong(verdicts.depth(each.id)));
    return Collections.min(addresses, order).id;
  }

  private void leaveOut(int id, int original) {
    verdicts.setDuplicate(id, original);
    verdicts.markIf(id, Mark.COPY, true);
  }
}
