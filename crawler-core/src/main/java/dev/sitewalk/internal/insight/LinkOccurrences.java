package dev.sitewalk.internal.insight;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.PageLinks;
import dev.sitewalk.internal.page.Outline;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.PageLink;
import dev.sitewalk.result.Place;
import dev.sitewalk.result.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Looks up a page's links to a URL, each with its anchor text and its region of the page. */
final class LinkOccurrences {
  private static final int CACHED_LINKS = 100_000;

  private final Listing listing;
  private final Verdicts verdicts;

  /** One page, such as a long list, often holds many of the links at fault. */
  private final Cache<Integer, Map<Integer, List<PageLinks.To>>> linksByPage =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_LINKS)
          .<Integer, Map<Integer, List<PageLinks.To>>>weigher((page, links) -> 1 + links.size())
          .executor(Runnable::run)
          .build();

  LinkOccurrences(Listing listing) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
  }

  /**
   * Returns a finding once for each link at fault. Its own {@link Finding#links} are one for each
   * page.
   */
  Stream<Problem> problemsOf(Finding finding) {
    int target = finding.links().isEmpty() ? 0 : idOf(finding.url().replaceFirst("#.*", ""));
    return finding.links().isEmpty()
        ? finding.problems()
        : finding.links().stream()
            .flatMap(
                first ->
                    new Finding(
                            finding.kind(),
                            finding.url(),
                            finding.detail(),
                            List.of(),
                            withOthers(first, finding.kind(), target),
                            Set.of(),
                            finding.status())
                        .problems());
  }

  /** Returns all of a page's links or images that lead where this one does. */
  private List<PageLink> withOthers(PageLink first, Finding.Kind kind, int target) {
    int source = idOf(first.source());
    List<PageLink> all;
    if (kind == Finding.Kind.BROKEN_IMAGE) {
      all =
          listing.store().outline(listing.store().row(source)).pictures().stream()
              .filter(picture -> picture.source().equals(first.href()))
              .map(
                  picture ->
                      new PageLink(
                          first.source(),
                          first.target(),
                          picture.source(),
                          picture.alt(),
                          "",
                          picture.place()))
              .toList();
    } else if (kind == Finding.Kind.BROKEN_ANCHOR) {
      String fragment = "#" + StringUtils.substringAfter(first.href(), '#');
      all =
          (source == target
                  ? PageLinks.of(listing.store(), listing.store().row(source)).stream()
                      .filter(link -> link.target() == source)
                  : linksOf(source, target).stream())
              .filter(link -> link.anchor().href().endsWith(fragment))
              .map(link -> described(first.source(), first.target(), link))
              .toList();
    } else {
      all = described(first.source(), linksOf(source, target));
    }
    return all.isEmpty() ? List.of(first) : all;
  }

  /** Returns all links to the target on the page that has this link. */
  List<PageLink> allLike(PageLink link, int target) {
    return withOthers(link, Finding.Kind.BROKEN_LINK, target);
  }

  private int idOf(String address) {
    PageUrl url = PageUrl.parse(address);
    return url == null ? 0 : listing.find(url);
  }

  /** Of a page's links to one URL, the first that has words stands for the rest. */
  PageLink link(int source, int target) {
    List<PageLinks.To> all = linksOf(source, target);
    PageLinks.To link =
        all.stream()
            .filter(each -> !each.anchor().text().isEmpty())
            .findFirst()
            .orElseGet(
                () ->
                    all.isEmpty()
                        ? new PageLinks.To(target, new Outline.Anchor(0, "", "", "", Place.CONTENT))
                        : all.get(0));
    return described(listing.address(source), listing.address(link.target()), link);
  }

  private List<PageLinks.To> linksOf(int source, int target) {
    return linksByPage
        .get(source, page -> byTarget(listing.store().row(page)))
        .getOrDefault(target, List.of());
  }

  /** Returns a page's links that lead to each other URL, be it through redirects. */
  Map<Integer, List<PageLinks.To>> byTarget(Row page) {
    Map<Integer, List<PageLinks.To>> links = new LinkedHashMap<>();
    for (PageLinks.To link : PageLinks.of(listing.store(), page)) {
      if (link.target() != page.id()) {
        verdicts
            .redirectChain(link.target())
            .distinct()
            .forEach(id -> links.computeIfAbsent(id, unused -> new ArrayList<>(1)).add(link));
      }
    }
    return links;
  }

  List<PageLink> described(String source, List<PageLinks.To> links) {
    return links.stream()
        .map(link -> described(source, listing.address(link.target()), link))
        .toList();
  }

  static PageLink described(String source, String target, PageLinks.To link) {
    Outline.Anchor anchor = link.anchor();
    return new PageLink(source, target, anchor.href(), anchor.text(), anchor.rel(), anchor.place());
  }
}
