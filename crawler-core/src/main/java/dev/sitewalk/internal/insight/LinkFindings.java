package dev.sitewalk.internal.insight;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.PageLinks;
import dev.sitewalk.internal.store.CheckedLinks;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.PageLink;
import dev.sitewalk.result.Problem;
import dev.sitewalk.text.Message;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The findings in which it is a link that needs mending, and how each page holds that link. */
public final class LinkFindings {
  /** The kinds that the crawl itself finds. */
  static final Set<Finding.Kind> OF_THE_CRAWL =
      EnumSet.of(
          Finding.Kind.BROKEN_LINK,
          Finding.Kind.FETCH_FAILED,
          Finding.Kind.REDIRECT_LOOP,
          Finding.Kind.REDIRECT_CHAIN,
          Finding.Kind.LINK_TO_REDIRECT,
          Finding.Kind.CLOSED_LINK);

  /** The kinds that the checks after it find. */
  static final Set<Finding.Kind> OF_CHECKS =
      EnumSet.of(
          Finding.Kind.BROKEN_LINK,
          Finding.Kind.BROKEN_IMAGE,
          Finding.Kind.BROKEN_ANCHOR,
          Finding.Kind.UNCHECKED_LINK);

  private final Listing listing;
  private final Verdicts verdicts;

  private final LinkOccurrences held;

  public LinkFindings(Listing listing) {
    this.listing = listing;
    this.held = new LinkOccurrences(listing);
    this.verdicts = listing.verdicts();
  }

  /** Returns what is wrong with linking to a URL, or null. */
  Finding.@Nullable Kind kindOf(int id) {
    if (verdicts.has(id, Mark.FAILING)) {
      return Finding.Kind.FETCH_FAILED;
    }
    if (verdicts.has(id, Mark.REDIRECT_LOOP) || verdicts.has(id, Mark.REDIRECT_CHAIN)) {
      return verdicts.has(id, Mark.REDIRECT_LOOP)
          ? Finding.Kind.REDIRECT_LOOP
          : Finding.Kind.REDIRECT_CHAIN;
    }
    if (verdicts.isDead(id) && listing.inlinkCounts().get(id) > 0) {
      return verdicts.has(id, Mark.CLOSED) ? Finding.Kind.CLOSED_LINK : Finding.Kind.BROKEN_LINK;
    }
    // Where a redirect leads to a dead page, that is the finding.
    return verdicts.has(id, Mark.LINKED_REDIRECT)
            && verdicts.redirectTarget(id) != 0
            && verdicts.redirectChain(id).noneMatch(verdicts::isDead)
        ? Finding.Kind.LINK_TO_REDIRECT
        : null;
  }

  /** The most linked URL comes first. */
  List<Finding> ofTheCrawl(Finding.Kind kind) {
    Supplier<IntStream> ids = () -> verdicts.ids().filter(id -> kindOf(id) == kind);
    return LazyList.ofIds(
        OF_THE_CRAWL.contains(kind) ? (int) ids.get().count() : 0,
        each ->
            ids.get()
                .mapToLong(id -> (long) -listing.inlinkCounts().get(id) << 32 | id)
                .sorted()
                .forEach(ranked -> each.accept((int) ranked)),
        id -> {
          List<Integer> sources = sources(id);
          return new Finding(
              kind,
              listing.address(id),
              detail(kind, id),
              LazyList.mapped(sources, listing::address),
              LazyList.mapped(sources, source -> held.link(source, id)),
              verdicts.places(id),
              null);
        });
  }

  List<Finding> ofChecks(Finding.Kind kind) {
    CheckedLinks table = listing.store().checkedLinks();
    return LazyList.mapped(
        LazyList.inStretches(table.count(kind), (from, count) -> table.targets(kind, from, count)),
        target -> {
          List<PageLink> links =
              LazyList.mapped(
                  LazyList.inStretches(
                      target.holders(),
                      (from, count) -> table.holders(kind, target.url(), from, count)),
                  holder ->
                      new PageLink(
                          listing.address(holder.source()),
                          target.url(),
                          holder.href(),
                          holder.text(),
                          "",
                          holder.place()));
          return new Finding(
              kind,
              target.url(),
              Message.of(target.detail()),
              LazyList.mapped(links, PageLink::source),
              links,
              target.places(),
              null);
        });
  }

  /** Returns how each page links to a URL, or to a redirect that leads there. */
  public List<PageLink> linksTo(int id) {
    return LazyList.mapped(sources(id), source -> held.link(source, id));
  }

  public List<PageLink> linksLike(PageLink link, int target) {
    return held.allLike(link, target);
  }

  public Stream<Problem> problemsOf(Finding finding) {
    return held.problemsOf(finding);
  }

  /** Streams every link, page by page. */
  public void forEachLink(Consumer<PageLink> action) {
    Cache<Integer, String> addresses =
        Caffeine.newBuilder().maximumSize(20_000).executor(Runnable::run).build();
    listing.forEachPage(
        page -> {
          String source = listing.site().publicAddress(page.url());
          for (PageLinks.To link : PageLinks.of(listing.store(), page)) {
            action.accept(
                LinkOccurrences.described(
                    source, addresses.get(link.target(), listing::address), link));
          }
        });
  }

  /**
   * Streams the crawl's own findings with each holder, page by page, which reads each page once.
   */
  void forEachProblem(Consumer<Problem> action) {
    BitSet atFault = new BitSet();
    verdicts.ids().filter(id -> kindOf(id) != null).forEach(atFault::set);
    Cache<Integer, Message> details =
        Caffeine.newBuilder().maximumSize(5000).executor(Runnable::run).build();
    listing.forEachPage(
        page -> {
          if (page.answer()
              .links()
              .targets()
              .anyMatch(id -> atFault.get(id) || verdicts.redirects(id))) {
            held.byTarget(page)
                .forEach(
                    (id, all) -> {
                      if (atFault.get(id)) {
                        Finding.Kind kind = requireNonNull(kindOf(id));
                        List<PageLink> links =
                            held.described(listing.site().publicAddress(page.url()), all);
                        new Finding(
                                kind,
                                listing.address(id),
                                details.get(id, key -> detail(kind, id)),
                                List.of(),
                                links,
                                Set.of(),
                                null)
                            .problems()
                            .forEach(action);
                      }
                    });
          }
        });
    atFault.stream()
        .filter(id -> listing.inlinkCounts().get(id) == 0)
        .forEach(
            id -> {
              Finding.Kind kind = requireNonNull(kindOf(id));
              action.accept(
                  new Problem(kind, listing.address(id), null, null, detail(kind, id), null));
            });
  }

  private List<Integer> sources(int id) {
    return LazyList.ofIds(
        listing.inlinkCounts().get(id),
        each -> listing.store().inlinks().forEach(id, (source, followed) -> each.accept(source)),
        source -> source);
  }

  private Message detail(Finding.Kind kind, int id) {
    return kind == Finding.Kind.REDIRECT_CHAIN
        ? Message.of(
            verdicts
                .redirectChain(id)
                .skip(1)
                .mapToObj(listing::address)
                .collect(joining(" → ", "→ ", "")))
        : requireNonNullElse(listing.details(id).detail(), Message.of());
  }
}
