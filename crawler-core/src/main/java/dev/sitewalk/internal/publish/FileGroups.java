package dev.sitewalk.internal.publish;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Sections;
import dev.sitewalk.internal.page.Hreflang;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.options.Split;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Names the file of each page, in a sitemap that is split. Each name keeps a file open. */
final class FileGroups {
  private static final int MAX_GROUPS = 200;
  private static final String REST = "pages";

  private FileGroups() {}

  static IntFunction<String> of(Listing listing, Split split) {
    return switch (split) {
      case SECTION -> bySection(listing);
      case LANGUAGE -> byLanguage(listing.store());
    };
  }

  private static IntFunction<String> bySection(Listing listing) {
    Sections sections = new Sections(listing, listing.verdicts()::isListed);
    Map<Integer, String> names =
        sections.largest(MAX_GROUPS).stream()
            .collect(
                Collectors.toMap(
                    section -> section, section -> Escapes.decode(sections.name(section))));
    return page -> names.getOrDefault(sections.of(page), REST);
  }

  private static IntFunction<String> byLanguage(CrawlStore store) {
    Set<String> seen = new HashSet<>();
    return page -> {
      String language =
          requireNonNull(store.row(page).content())
              .facts()
              .synopsis()
              .language()
              .toLowerCase(Locale.ROOT)
              .replaceFirst("[-_].*", "");
      if (seen.size() < MAX_GROUPS && Hreflang.isValid(language)) {
        seen.add(language);
      }
      return seen.contains(language) ? language : REST;
    };
  }
}
