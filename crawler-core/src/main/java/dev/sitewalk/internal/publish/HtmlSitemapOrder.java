package dev.sitewalk.internal.publish;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Sections;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.internal.url.UrlShape;
import dev.sitewalk.sitemap.HtmlLink;
import dev.sitewalk.sitemap.SitemapWriter;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The lines of the HTML sitemap: the site's folders, and within each its pages as the site's own
 * links order them.
 */
final class HtmlSitemapOrder {
  /** With more pages than this outside any folder, the site's hubs make sections of them. */
  private static final int MOST_MAIN_PAGES = 50;

  private static final int PAGES_OF_A_SECTION = 3;

  private final Listing listing;
  private final PageTree tree;
  private final Sections folders;
  private final IntColumn byPlace = new IntColumn();
  private final IntColumn places = new IntColumn();

  /** For each page, the first page of its section. */
  private final IntColumn heads = new IntColumn();

  private final IntColumn levels = new IntColumn();
  private int count;

  private HtmlSitemapOrder(Listing listing) {
    this.listing = listing;
    this.tree = new PageTree(listing);
    this.folders = new Sections(listing, listing.verdicts()::isListed);
  }

  static void write(Listing listing, SitemapWriter writer) throws IOException {
    HtmlSitemapOrder order = new HtmlSitemapOrder(listing);
    order.tree.forEachListed(
        id -> {
          order.places.set(id, order.count);
          order.byPlace.set(order.count++, id);
        });
    order.findHeads();
    order.write(writer);
  }

  private IntStream pages() {
    return IntStream.range(0, count).map(byPlace::get);
  }

  /**
   * Gives each page its section, by that section's first page, and its level in it. A page outside
   * every section gets 0.
   */
  private void findHeads() {
    IntColumn firstOfFolder = new IntColumn();
    IntColumn hubs = new IntColumn();
    IntColumn sizes = new IntColumn();
    boolean crowded = pages().filter(id -> folders.of(id) == 0).count() > MOST_MAIN_PAGES;
    pages()
        .forEach(
            id -> {
              int folder = folders.of(id);
              int parent = tree.parentOf(id);
              if (folder != 0 && firstOfFolder.get(folder) == 0) {
                firstOfFolder.set(folder, id);
              } else if (folder == 0 && crowded && parent != 0 && !isFurtherPage(id)) {
                hubs.set(id, hubs.get(parent) != 0 ? hubs.get(parent) : id);
                sizes.set(hubs.get(id), sizes.get(hubs.get(id)) + 1);
              }
            });
    pages()
        .forEach(
            id -> {
              int parent = tree.parentOf(id);
              int head =
                  folders.of(id) != 0
                      ? firstOfFolder.get(folders.of(id))
                      : sizes.get(hubs.get(id)) >= PAGES_OF_A_SECTION
                          ? hubs.get(id)
                          : crowded ? heads.get(parent) : 0;
              heads.set(id, head);
              boolean under =
                  head != 0
                      && parent != head
                      && heads.get(parent) == head
                      && !isFurtherPage(parent);
              levels.set(id, under ? Math.min(HtmlLink.DEEPEST, levels.get(parent) + 1) : 0);
            });
  }

  /**
   * Returns whether this is a later page of a list, such as /page/2, which never heads a section.
   */
  private boolean isFurtherPage(int id) {
    return UrlShape.isPaginated(listing.store().url(id));
  }

  private void write(SitemapWriter writer) throws IOException {
    long[] sorted =
        pages()
            .mapToLong(
                id ->
                    (heads.get(id) == 0 ? 0 : places.get(heads.get(id)) + 1L) << 32
                        | places.get(id))
            .sorted()
            .toArray();
    String section = "";
    String heading = "";
    for (long key : sorted) {
      Row page = listing.store().row(byPlace.get((int) key));
      if (heads.get(page.id()) == page.id()) {
        int folder = folders.of(page.id());
        section =
            StringUtils.strip(
                Escapes.decode(folder != 0 ? folders.name(folder) : page.url().pathAndQuery()),
                "/");
        heading = requireNonNullElse(folder != 0 ? titleOfIndex(folder) : titleOf(page), section);
      }
      writer.addToHtml(
          new HtmlLink(
              listing.address(page.id()), titleOf(page), section, heading, levels.get(page.id())));
    }
  }

  private @Nullable String titleOfIndex(int folder) {
    PageUrl index = PageUrl.ofNormalised(listing.site().root() + folders.name(folder).substring(1));
    return Stream.concat(
            Stream.of(index),
            Stream.concat(
                Site.respellings(index), Stream.of(PageUrl.ofNormalised(index + "index.php"))))
        .mapToInt(listing.store()::find)
        .filter(listing.verdicts()::isListed)
        .mapToObj(id -> titleOf(listing.store().row(id)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static @Nullable String titleOf(Row page) {
    return StringUtils.stripToNull(requireNonNull(page.content()).facts().title());
  }
}
