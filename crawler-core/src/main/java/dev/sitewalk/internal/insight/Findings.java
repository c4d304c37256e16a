package dev.sitewalk.internal.insight;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.FindingTable;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Finding.Kind;
import dev.sitewalk.result.Problem;
import dev.sitewalk.result.Reason;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a site's owner should fix or know, read from a run's verdicts. */
public final class Findings {

  /** A summary has sections of its own for these, or leaves them to the report. */
  private static final Set<Kind> NOT_WARNED_OF =
      EnumSet.of(
          Kind.BROKEN_LINK,
          Kind.LOST_PAGE,
          Kind.BROKEN_IMAGE,
          Kind.BROKEN_ANCHOR,
          Kind.UNCHECKED_LINK,
          Kind.FETCH_FAILED,
          Kind.TRAP,
          Kind.REDIRECT_CHAIN,
          Kind.LINK_TO_REDIRECT,
          Kind.CLOSED_LINK,
          Kind.MISSING_TITLE,
          Kind.REPEATED_TITLE,
          Kind.TIME_UP);

  private final Listing listing;
  private final LinkFindings links;
  private final Verdicts verdicts;

  public Findings(Listing listing) {
    this.listing = listing;
    this.links = new LinkFindings(listing);
    this.verdicts = listing.verdicts();
  }

  public List<Finding> of(Kind kind) {
    return LazyList.mapped(
        withoutStatus(kind), finding -> finding.withStatus(status(kind, finding.url())));
  }

  /** Returns what the last audit found, and this one no longer does. */
  public List<Finding> fixed(Kind kind) {
    FindingTable table = listing.store().findings();
    return LazyList.inStretches(
        table.count(kind, Finding.Status.FIXED),
        (from, count) ->
            table
                .urls(kind, Finding.Status.FIXED)
                .skip(from)
                .limit(count)
                .map(
                    url ->
                        new Finding(kind, url, Message.of(), List.of())
                            .withStatus(Finding.Status.FIXED))
                .toList());
  }

  public Stream<Problem> problemsOf(Finding finding) {
    return links.problemsOf(finding);
  }

  /** Streams each finding with each page that it concerns, and then those that are fixed. */
  public void forEachProblem(Consumer<Problem> action) {
    links.forEachProblem(
        problem ->
            action.accept(
                new Problem(
                    problem.kind(),
                    problem.url(),
                    problem.source(),
                    problem.link(),
                    problem.detail(),
                    status(problem.kind(), problem.url()))));
    for (Kind kind : Kind.values()) {
      List<Finding> rest =
          LinkFindings.OF_CHECKS.contains(kind)
              ? links.ofChecks(kind)
              : LinkFindings.OF_THE_CRAWL.contains(kind) ? List.of() : withoutStatus(kind);
      rest.forEach(
          finding -> problemsOf(finding.withStatus(status(kind, finding.url()))).forEach(action));
    }
    Stream.of(Kind.values())
        .forEach(kind -> fixed(kind).forEach(finding -> finding.problems().forEach(action)));
  }

  private Finding.@Nullable Status status(Kind kind, String url) {
    return listing.isAudit() && !kind.isSiteWide()
        ? listing.store().findings().status(kind, url)
        : null;
  }

  List<Finding> withoutStatus(Kind kind) {
    String root = listing.site().publicRoot().toString();
    return switch (kind) {
      case BROKEN_LINK -> LazyList.joined(links.ofTheCrawl(kind), links.ofChecks(kind));
      case BROKEN_IMAGE, BROKEN_ANCHOR, UNCHECKED_LINK -> links.ofChecks(kind);
      case FETCH_FAILED, REDIRECT_LOOP, REDIRECT_CHAIN, LINK_TO_REDIRECT, CLOSED_LINK ->
          links.ofTheCrawl(kind);
      case LOST_PAGE -> LazyList.ofIds(() -> verdicts.ids(Mark.LOST), this::lostPage);
      case MISSING_TITLE -> ofListed(kind, marked(Mark.NO_TITLE));
      case REPEATED_TITLE ->
          PageGroups.of(
              listing,
              kind,
              verdicts::namesake,
              id ->
                  Message.of("“", requireNonNullElse(listing.details(id).page().title(), ""), "”"));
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
      case LOOKALIKE ->
          PageGroups.of(
              listing,
              kind,
              verdicts::lookalike,
              id -> Message.of("the same title, text and images as other listed pages"));
      case ORPHAN -> ofListed(kind, id -> verdicts.depth(id) < 0);
      case INCOMPLETE_EXTENSION -> ofListed(kind, marked(Mark.INCOMPLETE_EXTENSION));
      case DEAD_SITEMAP_ENTRY -> ofUrls(kind, marked(Mark.IN_OLD_SITEMAP).and(verdicts::isDead));
      case UNFIT_SITEMAP_ENTRY ->
          ofUrls(
              kind,
              marked(Mark.IN_OLD_SITEMAP)
                  .and(
                      id ->
                          !verdicts.isListed(id)
                              && !verdicts.isDead(id)
                              && verdicts.reason(id) != Reason.LIMIT));
      case MISSED_BY_SITEMAP ->
          hasReadSitemap() ? ofListed(kind, marked(Mark.IN_OLD_SITEMAP).negate()) : List.of();
      case DEAD_SEED ->
          ofUrls(
              kind,
              id ->
                  verdicts.isDead(id)
                      && !verdicts.has(id, Mark.IN_OLD_SITEMAP)
                      && isOnlySeeded(id));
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
        .flatMap(kind -> sentences(kind, withoutStatus(kind)))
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

  private Finding lostPage(int id) {
    int end = verdicts.destination(id);
    Message cause =
        verdicts.isStart(end)
            ? Message.of("it is sent to the start page, as other pages are")
            : Message.of(
                end == id ? "" : "it redirects to " + listing.address(end) + ": ",
                listing.details(end).verdict().cause());
    List<String> successor =
        verdicts.successor(id) == 0 ? List.of() : List.of(listing.address(verdicts.successor(id)));
    return new Finding(
        Kind.LOST_PAGE,
        listing.address(id),
        successor.isEmpty()
            ? cause
            : Message.of(cause, "; its content is now at ", successor.get(0)),
        successor);
  }

  private boolean isOnlySeeded(int id) {
    return !verdicts.isLinked(id)
        && listing.inlinkCounts().get(id) == 0
        && !verdicts.has(id, Mark.DEPARTED)
        && !verdicts.has(id, Mark.LOST);
  }

  private IntPredicate marked(Mark mark) {
    return id -> verdicts.has(id, mark);
  }

  private List<Finding> ofListed(Kind kind, IntPredicate applies) {
    return ofUrls(kind, applies.and(verdicts::isListed));
  }

  private List<Finding> ofUrls(Kind kind, IntPredicate applies) {
    return LazyList.ofIds(
        () -> verdicts.ids().filter(applies),
        id ->
            new Finding(
                kind,
                listing.address(id),
                requireNonNullElse(listing.details(id).detail(), Message.of()),
                List.of()));
  }
}
