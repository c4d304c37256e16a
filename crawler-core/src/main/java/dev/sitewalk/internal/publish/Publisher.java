package dev.sitewalk.internal.publish;

import dev.sitewalk.internal.history.EngineLog;
import dev.sitewalk.internal.history.PublicationLog;
import dev.sitewalk.internal.insight.ScriptWarnings;
import dev.sitewalk.internal.insight.SiteWarnings;
import dev.sitewalk.internal.listing.Entries;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Observations;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.store.CheckedLinks;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.Check;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Split;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Finding;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapEntry;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.sitemap.SitemapWriter;
import dev.sitewalk.text.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * Streams a listing into the sitemap writer, publishes it unless that would do harm, and records
 * that it did.
 */
public record Publisher(
    SiteState state, Listing listing, CrawlOptions crawl, CrawlListener listener) {
  /**
   * Publishes, or throws {@link CrawlException} if nothing is listable or the shrink guard objects.
   *
   * @throws IOException if the files cannot be written
   */
  public Publication publish(SitemapOptions target, boolean force) throws IOException {
    long listed = listing.verdicts().listed().count();
    List<Message> login = listing.observations().notes(Finding.Kind.LOGIN_FORM);
    if (!login.isEmpty() && listed <= (force ? 0 : Observations.PAGES_AROUND_A_LOGIN)) {
      throw new CrawlException(CrawlException.Kind.WALL, login.get(0), " No sitemap was written.");
    }
    if (listed == 0) {
      throw new CrawlException(
          CrawlException.Kind.NOTHING_LISTED, new SiteWarnings(listing).whyNothingIsListed());
    }
    ScriptWarnings scripts = new ScriptWarnings(listing);
    if (!force && scripts.isOnlyAnEmptyShell()) {
      throw new CrawlException(
          CrawlException.Kind.NOTHING_LISTED,
          scripts.needsRendering().get(0),
          " Without a browser the page is empty, so no sitemap was written.");
    }
    OtherSitemaps.check(crawl, target, listing.site());
    SitemapOptions options =
        target
            .withServedFrom(listing.site().sitemapFolder(target))
            .withExtensions(crawl.extensions().enabled());
    PublicationLog publications = new PublicationLog(state);
    Optional<PublicationLog.Entry> last = publications.of(target);
    EngineLog engines = new EngineLog(state);
    Entries entries = new Entries(listing, crawl, options, missingImages());
    Split split = crawl.split();
    IntFunction<String> groups = split == null ? null : FileGroups.of(listing, split);
    BitSet newContent = new BitSet();
    try (SitemapWriter writer =
        SitemapWriter.open(options, last.map(PublicationLog.Entry::files).orElse(List.of()))) {
      crawl.otherSitemaps().forEach(writer::addSitemap);
      if (options.formats().contains(Format.HTML)) {
        HtmlSitemapOrder.write(listing, writer);
      }
      listing
          .store()
          .forEachHistory(
              listing.verdicts()::isListed,
              (id, url, history) -> {
                if (engines.hasNewContent(id, history)) {
                  newContent.set(id);
                }
                SitemapEntry entry = entries.of(id, url, history);
                try {
                  if (groups == null) {
                    writer.add(entry);
                  } else {
                    writer.add(entry, groups.apply(id));
                  }
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
      boolean changed = writer.preview().changed();
      if (crawl.baseline() != null && !force) {
        // The files in the way may be a generator's, and as short as a broken build.
        publications
            .baseline(target, listing.rules())
            .ifPresent(live -> ShrinkGuard.check(listing, live));
      }
      if (changed && !force) {
        ShrinkGuard.check(
            listing, options, writer.oldFiles(), crawl.otherSitemaps(), last.orElse(null));
      }
      listener.onPublishing();
      Publication publication = writer.publish();
      engines.record(listing, target, newContent);
      publications.record(target, listing, publication.files());
      return publication;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Until this run's images are checked, the last check stands, so that none comes and goes. */
  private Predicate<String> missingImages() {
    if (!crawl.checks().contains(Check.IMAGES)) {
      return image -> false;
    }
    Results results = new Results(state);
    int run = listing.store().run();
    CheckedLinks checked =
        state.asOf(results.checks(run).isEmpty() ? results.auditBefore(run) : run).checkedLinks();
    return image ->
        checked.has(
            Finding.Kind.BROKEN_IMAGE,
            listing.site().publicAddress(listing.site().ownAddress(PageUrl.ofNormalised(image))));
  }
}
