package dev.sitewalk.internal.crawl;

import dev.sitewalk.compare.Comparison;
import dev.sitewalk.internal.check.LinkChecker;
import dev.sitewalk.internal.deliver.SitemapDelivery;
import dev.sitewalk.internal.fetch.Cancellation;
import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.history.Pruner;
import dev.sitewalk.internal.history.StateFolder;
import dev.sitewalk.internal.insight.CoverageMeter;
import dev.sitewalk.internal.insight.FetchOrder;
import dev.sitewalk.internal.insight.FindingHistory;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.publish.Publisher;
import dev.sitewalk.internal.store.NoteFiles;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.options.Check;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Run;
import dev.sitewalk.result.Upload;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A crawl that has ended, with its state still open and locked. It takes effect when a sitemap of
 * it is published, or else on closing, unless publishing was tried and did not succeed.
 */
public final class FinishedCrawl implements AutoCloseable {
  private final HeldState held;
  private final Listing listing;
  private final LinkGraph graph;
  private final int run;
  private final CrawlListener listener;

  /** Of the sitemap that was last published from this crawl. */
  private @Nullable SitemapDelivery delivery;

  private Run.Outcome outcome;
  private boolean closed;

  FinishedCrawl(
      HeldState held,
      Listing listing,
      LinkGraph graph,
      CrawlListener listener,
      Run.Outcome outcome) {
    this.outcome = outcome;
    this.listener = listener;
    this.held = held;
    this.listing = listing;
    this.graph = graph;
    this.run = listing.store().run();
  }

  public SiteState state() {
    return held.state();
  }

  public CrawlOptions options() {
    return graph.options();
  }

  public Listing listing() {
    return listing;
  }

  /** Replays strategies over the pages that were fetched. Makes no request. */
  public Comparison compare(List<Strategy> strategies) {
    List<FetchOrder> orders =
        strategies.stream()
            .map(strategy -> Replay.of(graph, strategy, listing.verdicts()))
            .toList();
    Path file =
        held.lock() == null && listing.verdicts().isCutShort()
            ? StateFolder.fileFor(options())
            : null;
    if (file != null && Files.exists(file)) {
      try (SiteState stored = SiteState.read(file)) {
        if (stored.format1() == null) {
          return CoverageMeter.compare(
              listing, new Results(stored).wholeCrawlLike(listing).orElse(null), orders);
        }
      } catch (CrawlException unreadable) {
        listener.onNotice(Message.of("The site's last crawl is not used. ", unreadable.message()));
      }
    }
    return CoverageMeter.compare(listing, null, orders);
  }

  public Publication publish(SitemapOptions sitemap, boolean force) {
    try {
      Publication publication =
          new Publisher(held.state(), listing, graph.options(), listener).publish(sitemap, force);
      accept();
      delivery = new SitemapDelivery(listing, options(), sitemap, force, publication, notes());
      return publication;
    } catch (IOException e) {
      throw fail(
          CrawlException.ofFile("write the sitemap in", sitemap.folder().toAbsolutePath(), e));
    } catch (CrawlException e) {
      throw fail(e);
    } catch (RuntimeException | Error e) {
      outcome = outcome == Run.Outcome.ACCEPTED ? outcome : Run.Outcome.FAILED;
      throw e;
    }
  }

  /** Makes the checks. Returns the sitemap's new publication, if missing images have changed it. */
  public Optional<Publication> check() {
    CrawlOptions options = graph.options();
    if (options.checks().isEmpty()) {
      return Optional.empty();
    }
    try {
      new LinkChecker(listing, options).run(listener);
    } catch (InterruptedException e) {
      throw Cancellation.after(e);
    }
    new FindingHistory(held.state(), listing).record(options.checks());
    held.state().commit();
    boolean images =
        options.checks().contains(Check.IMAGES) && options.extensions().has(Extension.IMAGES);
    return Optional.ofNullable(images ? delivery : null)
        .map(last -> publish(last.target(), last.isForced()))
        .filter(Publication::changed);
  }

  public Upload upload(Destination destination) {
    return delivery().upload(destination, listener);
  }

  /** Returns nothing if the site may not be asked. */
  public Optional<List<Message>> checkLive() {
    Optional<List<Message>> faults = delivery().checkLive();
    if (faults.isPresent()) {
      new Results(held.state()).addNotes(listing, Finding.Kind.NOT_LIVE, faults.get());
      held.state().commit();
    }
    return faults;
  }

  private SitemapDelivery delivery() {
    if (delivery == null) {
      throw new IllegalStateException("No sitemap of this crawl has been published.");
    }
    return delivery;
  }

  private NoteFiles notes() {
    return new NoteFiles(held.lock() != null ? held.lock().path() : StateFolder.fileFor(options()));
  }

  /** Ends the run, so that the next one is a recrawl, and releases the state. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (held) {
      if (held.lock() == null || Thread.currentThread().isInterrupted()) {
        return;
      }
      if (outcome == Run.Outcome.UNFINISHED) {
        accept();
      }
      if (outcome == Run.Outcome.ACCEPTED && run > 1) {
        Pruner.prune(held.state(), listing, now());
        held.state().commit();
      }
    }
  }

  private void accept() {
    held.accept(run, now());
    outcome = Run.Outcome.ACCEPTED;
  }

  /**
   * Records why publishing failed. A crawl that a guard refused is not trusted. If only the files
   * could not be written, the crawl is good, and the next run need not repeat it.
   */
  private CrawlException fail(CrawlException failure) {
    if (outcome != Run.Outcome.ACCEPTED) {
      outcome = failure.kind().isRefusal() ? Run.Outcome.REFUSED : Run.Outcome.FAILED;
      held.end(run, outcome, failure, now());
    }
    return failure;
  }

  private Instant now() {
    return graph.options().clock().instant();
  }
}
