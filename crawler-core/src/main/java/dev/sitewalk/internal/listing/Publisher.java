package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.sitemap.SitemapWriter;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Streams a listing into the sitemap writer, and publishes it unless that would do harm. */
public final class Publisher {
  private Publisher() {}

  /**
   * Publishes, or throws {@link CrawlException} if nothing is listable or the shrink guard objects.
   *
   * @throws IOException if the files cannot be written
   */
  public static Publication publish(
      Listing listing, CrawlOptions crawl, SitemapOptions requested, boolean force)
      throws IOException {
    Verdicts verdicts = listing.verdicts();
    if (verdicts.ids().noneMatch(verdicts::isListed)) {
      throw new CrawlException(new Warnings(listing).whyNothingIsListed());
    }
    SitemapOptions options =
        requested
            .withServedFrom(
                requireNonNullElse(
                    requested.servedFrom(), listing.rules().site().publicRoot().toString()))
            .withExtensions(crawl.extensions().enabled());
    Entries entries = new Entries(listing, crawl);
    try (SitemapWriter writer = SitemapWriter.open(options)) {
      listing
          .store()
          .forEachByUrl(
              verdicts::isListed,
              row -> {
                try {
                  writer.add(entries.of(row));
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
      if (!force && writer.preview().changed()) {
        new ShrinkGuard(listing).check(options);
      }
      Publication publication = writer.publish();
      new PublicationLog(listing.store()).record(listing);
      return publication;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
