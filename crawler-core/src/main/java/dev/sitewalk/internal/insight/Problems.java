package dev.sitewalk.internal.insight;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.SeedFindings;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.Reason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * What a site's owner should fix: the worst kind first, and within a kind the most linked URL
 * first.
 */
public final class Problems {
  public static final int MAX_PER_KIND = 500;
  public static final int MAX_PAGES_EACH = 500;
  private static final int MAX_PAGES_IN_ALL = 50_000;

  private final Listing listing;
  private final Verdicts verdicts;

  /**
   * One URL with a problem.
   *
   * @param pages the other pages concerned, up to {@link #MAX_PAGES_EACH}
   * @param pageCount how many of those there are in all
   */
  public record Problem(String url, String detail, List<String> pages, int pageCount) {}

  /**
   * The problems of one kind.
   *
   * @param relation how each problem's pages are concerned, such as "linked from"
   * @param total how many there are, of which up to {@link #MAX_PER_KIND} are given
   */
  public record Group(
      String title, String advice, String relation, int total, List<Problem> problems) {}

  private record Kind(String title, String advice, IntPredicate applies) {}

  public Problems(Listing listing) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
  }

  public List<Group> groups() {
    SeedFindings seeds = listing.seedFindings();
    List<Group> groups =
        new ArrayList<>(
            byLinks(
                List.of(
                    new Kind(
                        "Broken links",
                        "Correct or remove each link, or redirect its address. Links to other sites and nofollow links are not checked.",
                        seeds::isBrokenLink),
                    new Kind(
                        "Pages that could not be fetched",
                        "Check the server's log for these addresses.",
                        id -> verdicts.has(id, Mark.FAILING)),
                    new Kind(
                        "Redirects that never end",
                        "Visitors get an error here. Point the redirect at a page.",
                        id -> verdicts.has(id, Mark.REDIRECT_LOOP)),
                    new Kind(
                        "Redirect chains",
                        "Link straight to the last address, or redirect there in one step.",
                        id -> verdicts.has(id, Mark.REDIRECT_CHAIN)),
                    new Kind(
                        "Bad canonicals",
                        "A canonical belongs in the head and must name a page that can be indexed.",
                        id ->
                            verdicts.isListed(id)
                                && (verdicts.has(id, Mark.BAD_CANONICAL)
                                    || verdicts.has(id, Mark.CANONICAL_OUTSIDE_HEAD))),
                    new Kind(
                        "Listed, but barred to Googlebot",
                        "Allow these in robots.txt, or take them off the list.",
                        id ->
                            verdicts.isListed(id) && verdicts.has(id, Mark.BARRED_TO_GOOGLEBOT)))));
    List<Problem> traps =
        listing.traps().stream()
            .limit(MAX_PER_KIND)
            .map(
                trap ->
                    new Problem(
                        listing.rules().site().publicRoot().origin() + trap.where(),
                        trap.toString(),
                        List.of(),
                        0))
            .toList();
    groups.add(
        new Group(
            "Traps",
            "Search engines waste their visits here too. Bar these addresses in robots.txt, or stop linking to them.",
            "",
            listing.traps().size(),
            traps));
    groups.add(lookalikes());
    groups.add(
        plain(
            "Orphans",
            "No link from the start page leads to these; only a seed names them. Link to them, or visitors and search engines will rate them low.",
            seeds::isOrphan));
    groups.add(
        plain(
            "Incomplete video, news or hreflang data",
            "What lacks a required part is left out of the sitemap.",
            id -> verdicts.has(id, Mark.INCOMPLETE_EXTENSION)));
    groups.add(
        plain(
            "Dead entries of the seed sitemap",
            "Redirect those that have a successor.",
            seeds::isDeadEntry));
    groups.add(
        plain(
            "Entries of the seed sitemap that answer but cannot be listed",
            "The new sitemap leaves these out.",
            seeds::isUnfitEntry));
    groups.add(
        plain(
            "Pages that the seed sitemap misses",
            "The new sitemap lists these.",
            seeds.missedByOldSitemap()));
    groups.add(
        plain(
            "Dead seeds",
            "Remove these from the seed files, or redirect them.",
            seeds::isDeadSeed));
    groups.removeIf(group -> group.total() == 0);
    return groups;
  }

  private Group plain(String title, String advice, IntPredicate applies) {
    List<Problem> problems =
        verdicts
            .ids()
            .filter(applies)
            .limit(MAX_PER_KIND)
            .mapToObj(listing::page)
            .map(
                page ->
                    new Problem(page.url(), requireNonNullElse(page.detail(), ""), List.of(), 0))
            .toList();
    return new Group(title, advice, "", (int) verdicts.ids().filter(applies).count(), problems);
  }

  private List<Group> byLinks(List<Kind> kinds) {
    BitSet troubled = new BitSet();
    verdicts
        .ids()
        .filter(id -> kinds.stream().anyMatch(kind -> kind.applies().test(id)))
        .forEach(troubled::set);
    if (troubled.isEmpty()) {
      return List.of();
    }
    IntColumn counts = new IntColumn();
    Inlinks.forEach(
        listing,
        troubled::get,
        (page, target, followed) -> counts.set(target, counts.get(target) + 1));
    List<List<Integer>> worst =
        kinds.stream()
            .map(kind -> mostLinked(troubled.stream().filter(kind.applies()), counts))
            .toList();

    // The pages that hold a link matter where the link is what needs mending.
    Map<Integer, List<String>> holders = new HashMap<>();
    int room = MAX_PAGES_IN_ALL;
    for (int id :
        worst.stream()
            .flatMap(List::stream)
            .filter(id -> !verdicts.isListed(id) || verdicts.has(id, Mark.FAILING))
            .toList()) {
      room -= Math.min(MAX_PAGES_EACH, counts.get(id));
      if (room >= 0) {
        holders.put(id, new ArrayList<>());
      }
    }
    BitSet held = new BitSet();
    holders.keySet().forEach(held::set);
    Inlinks.forEach(
        listing,
        held::get,
        (page, target, followed) -> add(requireNonNull(holders.get(target)), page));

    return IntStream.range(0, kinds.size())
        .mapToObj(
            i ->
                new Group(
                    kinds.get(i).title(),
                    kinds.get(i).advice(),
                    "linked from",
                    (int) troubled.stream().filter(kinds.get(i).applies()).count(),
                    worst.get(i).stream()
                        .map(
                            id ->
                                new Problem(
                                    listing.address(id),
                                    detail(id),
                                    holders.getOrDefault(id, List.of()),
                                    counts.get(id)))
                        .toList()))
        .toList();
  }

  private static List<Integer> mostLinked(IntStream ids, IntColumn counts) {
    Comparator<Integer> worstFirst =
        Comparator.<Integer>comparingInt(id -> -counts.get(id)).thenComparingInt(id -> id);
    TreeSet<Integer> worst = new TreeSet<>(worstFirst);
    ids.forEach(
        id -> {
          worst.add(id);
          if (worst.size() > MAX_PER_KIND) {
            worst.pollLast();
          }
        });
    return List.copyOf(worst);
  }

  private String detail(int id) {
    if (!verdicts.has(id, Mark.REDIRECT_CHAIN)) {
      return String.valueOf(listing.page(id).detail());
    }
    return IntStream.iterate(
            verdicts.related(id),
            hop -> hop != 0,
            hop -> verdicts.reason(hop) == Reason.REDIRECT ? verdicts.related(hop) : 0)
        .mapToObj(listing::address)
        .collect(joining(" → ", "→ ", ""));
  }

  private Group lookalikes() {
    Map<Long, List<String>> pages = new LinkedHashMap<>();
    Map<Long, Integer> counts = new HashMap<>();
    Supplier<IntStream> copies = () -> verdicts.ids(Mark.LOOKALIKE).filter(verdicts::isListed);
    copies
        .get()
        .takeWhile(id -> pages.size() < MAX_PER_KIND)
        .forEach(id -> pages.put(textOf(listing.store().row(id)), new ArrayList<>()));
    if (!pages.isEmpty()) {
      listing
          .store()
          .forEachByUrl(
              verdicts::isListed,
              row -> {
                List<String> same = pages.get(textOf(row));
                if (same != null) {
                  counts.merge(textOf(row), 1, Integer::sum);
                  add(same, row);
                }
              });
    }
    // A copy's original may itself be unlisted, which leaves nothing to fix.
    List<Problem> problems =
        pages.entrySet().stream()
            .filter(group -> group.getValue().size() > 1)
            .map(
                group ->
                    new Problem(
                        group.getValue().get(0),
                        "the same title, text and images as other listed pages",
                        group.getValue().subList(1, group.getValue().size()),
                        counts.getOrDefault(group.getKey(), 1) - 1))
            .sorted(Comparator.comparingInt(problem -> -problem.pageCount()))
            .toList();
    int beyond =
        (int) copies.get().count()
            - counts.values().stream().mapToInt(count -> Math.max(1, count - 1)).sum();
    return new Group(
        "Pages that look alike",
        "Search engines will keep one of each set. Choose which with a canonical or a redirect.",
        "same as",
        problems.size() + (pages.size() < MAX_PER_KIND ? 0 : Math.max(0, beyond)),
        problems);
  }

  private static long textOf(Row row) {
    return requireNonNull(row.content()).facts().fingerprint().text();
  }

  private void add(List<String> pages, Row page) {
    if (pages.size() < MAX_PAGES_EACH) {
      pages.add(listing.rules().site().publicAddress(page.url()));
    }
  }
}
