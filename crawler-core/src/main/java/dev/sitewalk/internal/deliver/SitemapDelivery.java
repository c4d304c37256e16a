package dev.sitewalk.internal.deliver;

import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.NoteFiles;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Destination;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Upload;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Message;
import java.util.List;
import java.util.Optional;

/** Uploads a written sitemap, and checks that the site serves it. */
public final class SitemapDelivery {
  private final Listing listing;
  private final CrawlOptions options;
  private final SitemapOptions target;
  private final boolean force;
  private final Publication publication;
  private final NoteFiles notes;
  private final LiveCopy live;
  private LiveCopy.Route route = LiveCopy.Route.NONE;

  public SitemapDelivery(
      Listing listing,
      CrawlOptions options,
      SitemapOptions target,
      boolean force,
      Publication publication,
      NoteFiles notes) {
    this.listing = listing;
    this.options = options;
    this.target = target;
    this.force = force;
    this.publication = publication;
    this.notes = notes;
    this.live = new LiveCopy(options, publication, notes);
  }

  public SitemapOptions target() {
    return target;
  }

  public boolean isForced() {
    return force;
  }

  public Upload upload(Destination destination, CrawlListener listener) {
    route = LiveCopy.Route.FAILED_UPLOAD;
    Upload upload =
        new Uploader(
                listing,
                options,
                target.withExtensions(options.extensions().enabled()),
                publication,
                force)
            .upload(destination, notes, live::isCurrent, listener::onPublishing);
    route = upload.sent() > 0 ? LiveCopy.Route.UPLOADED_NOW : LiveCopy.Route.UPLOADED_EARLIER;
    return upload;
  }

  /** Returns what is wrong with the live sitemap, or nothing if the site may not be asked. */
  public Optional<List<Message>> checkLive() {
    boolean own = live.isOnCrawledSite();
    return own || route != LiveCopy.Route.NONE
        ? Optional.of(live.faults(own ? listing.rules().robots() : null, route))
        : Optional.empty();
  }
}
