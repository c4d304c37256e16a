package dev.sitewalk.internal.insight;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Finding.Kind;
import dev.sitewalk.result.Inlink;
import dev.sitewalk.result.Reason;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** What a site's owner should fix or know, read from a run's verdicts. */
public final class Findings {
  private static final int TRAPS_IN_SUMMARY = 5;

  /**
   * Where it is the link that needs mending, the pages that hold it are given, and the most linked
   * URL comes first.
   */
  private static final Set<Kind> OF_LINKS =
      EnumSet.of(Kind.BROKEN_LINK, Kind.FETCH_FAILED, Kind.REDIRECT_LOOP, Kind.REDIRECT_CHAIN);

  /** A summary has sections of its own for these, or leaves them to the report. */
  private static final Set<Kind> NOT_WARNED_OF =
      EnumSet.of(Kind.BROKEN_LINK, Kind.FETCH_FAILED, Kind.REDIRECT_CHAIN);

  private final Listing listing;
  private final Verdicts verdicts;

  public Findings(Listing listing) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
  }

  public List<Finding> of(Kind kind) {
    String root = listing.site().publicRoot().toString();
    return switch (kind) {
      case BROKEN_LINK -> ofUrls(kind, this::isBrokenLink);
      case FETCH_FAILED -> ofUrls(kind, marked(Mark.FAILING));
      case REDIRECT_LOOP -> ofUrls(kind, marked(Mark.REDIRECT_LOOP));
      case REDIRECT_CHAIN -> ofUrls(kind, marked(Mark.REDIRECT_CHAIN));
      case BAD_CANONICAL -> ofListed(kind, marked(Mark.BAD_CANONICAL));
      case CANONICAL_OUTSIDE_HEAD -> ofListed(kind, marked(Mark.CANONICAL_OUTSIDE_HEAD));
      case BARRED_TO_GOOGLEBOT -> ofListed(kind, marked(Mark.BARRED_TO_GOOGLEBOT));
      case TRAP ->
          listing.traps().stream()
              .map(
                  trap ->
                      new Finding(
                          kind,
                          listing.site().publicRoot().origin() + trap.where(),
                          trap.description(),
                          List.of()))
              .toList();
      case LOOKALIKE -> Lookalikes.of(listing);
      case ORPHAN -> ofListed(kind, id -> verdicts.depth(id) < 0);
      case INCOMPLETE_EXTENSION -> ofListed(kind, marked(Mark.INCOMPLETE_EXTENSION));
      case DEAD_SITEMAP_ENTRY -> ofUrls(kind, marked(Mark.IN_OLD_SITEMAP).and(this::isDead));
      case UNFIT_SITEMAP_ENTRY ->
          ofUrls(
              kind,
              marked(Mark.IN_OLD_SITEMAP)
                  .and(
                      id ->
                          !verdicts.isListed(id)
                              && !isDead(id)
                              && verdicts.reason(id) != Reason.LIMIT));
      case MISSED_BY_SITEMAP ->
          hasReadSitemap() ? ofListed(kind, marked(Mark.IN_OLD_SITEMAP).negate()) : List.of();
      case DEAD_SEED ->
          ofUrls(
              kind,
              id -> isDead(id) && !verdicts.has(id, Mark.IN_OLD_SITEMAP) && !isBrokenLink(id));
      default ->
          new SiteWarnings(listing)
              .of(kind).stream().map(detail -> new Finding(kind, root, detail, List.of())).toList();
    };
  }

  /**
   * Sums the findings up in a sentence for each kind. Warnings about the whole site come first,
   * since they may explain the rest.
   */
  public List<Message> warnings() {
    Comparator<Kind> order =
        Comparator.comparing(
            kind -> !kind.isSiteWide() || kind.severity() == Finding.Severity.NOTE);
    return Stream.of(Kind.values())
        .filter(kind -> !NOT_WARNED_OF.contains(kind))
        .sorted(order)
        .flatMap(kind -> sentences(kind, of(kind)))
        .toList();
  }

  /** Returns whether a sitemap was among the seeds. */
  public boolean hasReadSitemap() {
    return verdicts.ids(Mark.IN_OLD_SITEMAP).findAny().isPresent();
  }

  private static Stream<Message> sentences(Kind kind, List<Finding> findings) {
    if (kind.isSiteWide() || findings.isEmpty()) {
      return findings.stream().map(Finding::detail);
    }
    if (kind == Kind.TRAP) {
      int more = findings.size() - TRAPS_IN_SUMMARY;
      return Stream.concat(
          findings.stream()
              .limit(TRAPS_IN_SUMMARY)
              .map(trap -> Message.of("Trap: ", trap.detail(), ".")),
          more > 0
              ? Stream.of(Message.of("There are ", more, " more traps; the inventory names them."))
              : Stream.empty());
    }
    int count =
        kind == Kind.LOOKALIKE
            ? findings.stream().mapToInt(group -> group.pages().size()).sum()
            : findings.size();
    Finding first = findings.get(0);
    boolean withDetail =
        switch (kind) {
          case BAD_CANONICAL,
              INCOMPLETE_EXTENSION,
              DEAD_SEED,
              DEAD_SITEMAP_ENTRY,
              UNFIT_SITEMAP_ENTRY ->
              true;
          default -> false;
        };
    // With no advice beside it, a title has to say more.
    String title =
        switch (kind) {
          case BAD_CANONICAL -> "Pages listed in spite of an unusable canonical";
          case LOOKALIKE -> "Listed pages with the same title, text and images as another page";
          case ORPHAN -> "Orphans (listed, but no link from the start page leads to them)";
          default -> kind.title();
        };
    return Stream.of(
        Message.of(
            title,
            ": ",
            Words.number(count),
            count == 1 ? ", namely " : ", such as ",
            kind == Kind.LOOKALIKE ? first.pages().get(0) : first.url(),
            withDetail ? Message.of(" (", first.detail(), ").") : "."));
  }

  private boolean isDead(int id) {
    return verdicts.reason(id) == Reason.HTTP_ERROR || verdicts.reason(id) == Reason.SOFT_404;
  }

  /** A dead seed is no broken link. */
  private boolean isBrokenLink(int id) {
    return isDead(id) && verdicts.isLinked(id);
  }

  private IntPredicate marked(Mark mark) {
    return id -> verdicts.has(id, mark);
  }

  private List<Finding> ofListed(Kind kind, IntPredicate applies) {
    return ofUrls(kind, applies.and(verdicts::isListed));
  }

  private List<Finding> ofUrls(Kind kind, IntPredicate applies) {
    if (!OF_LINKS.contains(kind)) {
      return LazyList.ofIds(
          () -> verdicts.ids().filter(applies), id -> finding(kind, id, List.of()));
    }
    return LazyList.ofIds(
        (int) verdicts.ids().filter(applies).count(),
        each ->
            verdicts
                .ids()
                .filter(applies)
                .mapToLong(id -> (long) -listing.inlinkCounts().get(id) << 32 | id)
                .sorted()
                .forEach(ranked -> each.accept((int) ranked)),
        id -> {
          List<Inlink> inlinks = new PageQueries(listing).inlinks(id);
          return finding(
              kind, id, new LazyList<>(inlinks.size(), index -> inlinks.get(index).source()));
        });
  }

  private Finding finding(Kind kind, int id, List<String> pages) {
    Message detail =
        kind == Kind.REDIRECT_CHAIN
            ? Message.of(
                verdicts
                    .redirectChain(id)
                    .skip(1)
                    .mapToObj(listing::address)
                    .collect(joining(" → ", "→ ", "")))
            : listing.details(id).detail();
    return new Finding(kind, listing.address(id), requireNonNullElse(detail, Message.of()), pages);
  }
}
