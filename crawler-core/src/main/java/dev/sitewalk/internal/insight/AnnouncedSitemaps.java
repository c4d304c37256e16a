package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.url.PageUrl;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Compares the sitemaps that robots.txt names with those that were published. */
public record AnnouncedSitemaps(Listing listing, List<String> published) {
  public List<String> missing() {
    return without(published, listing.rules().robots().sitemaps());
  }

  /** Returns the others that it names, unless one was read for seeds. */
  public List<String> unread() {
    return new Findings(listing).hasReadSitemap()
        ? List.of()
        : without(listing.rules().robots().sitemaps(), published);
  }

  private List<String> without(List<String> urls, List<String> others) {
    Function<String, Optional<PageUrl>> address =
        url -> Optional.ofNullable(PageUrl.parse(url)).map(listing.site()::ownAddress);
    Set<Optional<PageUrl>> known = others.stream().map(address).collect(Collectors.toSet());
    return urls.stream().filter(url -> !known.contains(address.apply(url))).toList();
  }
}
