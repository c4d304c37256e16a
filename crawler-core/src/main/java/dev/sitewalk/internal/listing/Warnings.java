package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls out a site's likely mistakes. */
final class Warnings {
  private static final int TRAPS_SHOWN = 5;

  private final Listing listing;
  private final Verdicts verdicts;
  private final List<String> warnings = new ArrayList<>();

  Warnings(Listing listing) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
  }

  List<String> warnings() {
    applicationShell();
    commonCanonical();
    canonicalTwin();
    listing.traps().stream()
        .limit(TRAPS_SHOWN)
        .forEach(trap -> warnings.add("Trap: " + trap + "."));
    if (listing.traps().size() > TRAPS_SHOWN) {
      warnings.add(
          "There are "
              + (listing.traps().size() - TRAPS_SHOWN)
              + " more traps; --pages FILE names them.");
    }
    count("Redirects that never end", id -> verdicts.has(id, Mark.REDIRECT_LOOP), false);
    count("Pages listed in spite of an unusable canonical", listedWith(Mark.BAD_CANONICAL), true);
    count(
        "Pages with a canonical outside <head>, where search engines ignore it",
        listedWith(Mark.CANONICAL_OUTSIDE_HEAD),
        false);
    count(
        "Listed pages that robots.txt bars to Googlebot",
        listedWith(Mark.BARRED_TO_GOOGLEBOT),
        false);
    count(
        "Pages whose video, news or hreflang data is incomplete and left out",
        listedWith(Mark.INCOMPLETE_EXTENSION),
        true);
    count(
        "Listed pages with the same title, text and images as another page",
        listedWith(Mark.LOOKALIKE),
        false);
    SeedFindings seeds = listing.seedFindings();
    count(
        "Orphans (listed, but no link from the start page leads to them)", seeds::isOrphan, false);
    count("Dead seeds", seeds::isDeadSeed, true);
    count("Listed pages that the seed sitemap misses", seeds.missedByOldSitemap(), false);
    count("Dead entries of the seed sitemap", seeds::isDeadEntry, true);
    count(
        "Entries of the seed sitemap that answer but cannot be listed", seeds::isUnfitEntry, true);
    warnings.addAll(listing.seedWarnings());
    if (verdicts.ids().noneMatch(listedWith(Mark.DATED))) {
      warnings.add(
          "No page states a believable date, so none has a lastmod yet. Each gets one when a recrawl sees it change.");
    }
    if (listing.rules().scope().loggedIn()) {
      warnings.add("The list is what this login sees; search engines may see less.");
    }
    if (listing.rules().site().publicRoot().isLoopback()) {
      warnings.add(
          "These addresses work only on this machine; --public-url URL lists the real ones.");
    }
    return List.copyOf(warnings);
  }

  /** Says why nothing is listed, by the commonest reason among the pages that were fetched. */
  String whyNothingIsListed() {
    Map<Reason, Long> counts =
        verdicts
            .ids(Mark.FETCHED)
            .mapToObj(id -> requireNonNull(verdicts.reason(id)))
            .collect(Collectors.groupingBy(reason -> reason, TreeMap::new, Collectors.counting()));
    if (counts.size() > 1) {
      counts.remove(Reason.REDIRECT);
    }
    if (counts.isEmpty()) {
      return "No page was found that can be listed.";
    }
    Reason commonest = Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    Page example =
        listing.page(
            verdicts
                .ids(Mark.FETCHED)
                .filter(id -> verdicts.reason(id) == commonest)
                .findFirst()
                .orElseThrow());
    commonCanonical();
    return ("No page can be listed, so no sitemap was written. The commonest reason is "
            + commonest
            + " ("
            + Words.count(requireNonNull(counts.get(commonest)), "page")
            + "), as with "
            + example.url()
            + ": "
            + example.detail()
            + ". "
            + String.join(" ", warnings))
        .strip();
  }

  /**
   * One small page with a script means nothing. The start page, or most pages, means that the links
   * are not being seen.
   */
  private void applicationShell() {
    OptionalInt start = verdicts.ids(Mark.SHELL).filter(id -> verdicts.depth(id) == 0).findFirst();
    boolean most = verdicts.ids(Mark.SHELL).count() * 2 > verdicts.ids(Mark.FETCHED).count();
    if (!listing.rules().rendered() && (start.isPresent() || most)) {
      int example = start.orElseGet(() -> verdicts.ids(Mark.SHELL).findFirst().orElseThrow());
      warnings.add(
          listing.address(example)
              + " has scripts, hardly any text and no links, like a site that is built with JavaScript. Such a site needs --render.");
    }
  }

  private void canonicalTwin() {
    IntSummaryStatistics pages =
        verdicts.ids().filter(listedWith(Mark.CANONICAL_ON_TWIN)).summaryStatistics();
    if (pages.getCount() * 2 > verdicts.ids().filter(verdicts::isListed).count()) {
      String twin =
          requireNonNull(listing.store().row(pages.getMin()).content()).facts().canonicalTwin();
      warnings.add(
          "Most pages name "
              + twin
              + " in their canonical, but the sitemap lists "
              + listing.rules().site().publicRoot().origin()
              + ". Start from that address, or use --public-url "
              + twin
              + ".");
    }
  }

  private void commonCanonical() {
    long pages =
        verdicts
            .ids()
            .filter(id -> verdicts.isListed(id) || verdicts.reason(id) == Reason.CANONICAL)
            .count();
    Supplier<IntStream> targets = () -> verdicts.ids(Reason.CANONICAL).map(verdicts::related);
    if (targets.get().count() * 2 <= pages) {
      return;
    }
    String ownOrigin = listing.rules().site().root().origin();
    String origin =
        majority(() -> targets.get().mapToObj(id -> listing.store().url(id).origin()), pages);
    Integer target = majority(() -> targets.get().boxed(), pages);
    if (origin != null && !origin.equals(ownOrigin)) {
      warnings.add(
          "Most pages name "
              + origin
              + " as their canonical host. If the site is published there, use --public-url "
              + origin
              + ".");
    } else if (target != null && pages > 2) {
      warnings.add(
          "Most pages name "
              + listing.address(target)
              + " as their canonical, which keeps them all out. A template probably states it for every page.");
    }
  }

  /** Finds the value that over half of all pages have, by Boyer and Moore's vote. */
  private static <T> @Nullable T majority(Supplier<Stream<T>> values, long pages) {
    AtomicReference<T> leader = new AtomicReference<>();
    AtomicLong lead = new AtomicLong();
    values
        .get()
        .forEach(
            value -> {
              if (lead.get() == 0) {
                leader.set(value);
              }
              lead.addAndGet(value.equals(leader.get()) ? 1 : -1);
            });
    return values.get().filter(value -> value.equals(leader.get())).count() * 2 > pages
        ? leader.get()
        : null;
  }

  private IntPredicate listedWith(Mark mark) {
    return id -> verdicts.has(id, mark) && verdicts.isListed(id);
  }

  private void count(String what, IntPredicate applies, boolean withDetail) {
    IntSummaryStatistics ids = verdicts.ids().filter(applies).summaryStatistics();
    if (ids.getCount() > 0) {
      Page first = listing.page(ids.getMin());
      warnings.add(
          what
              + ": "
              + Words.number(ids.getCount())
              + (ids.getCount() == 1 ? ", namely " : ", such as ")
              + first.url()
              + (withDetail ? " (" + first.detail() + ")." : "."));
    }
  }
}
