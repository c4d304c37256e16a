package dev.sitewalk;

import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.crawl.Runs;
import dev.sitewalk.internal.crawl.WarmUp;
import dev.sitewalk.internal.deliver.LiveCopy;
import dev.sitewalk.internal.history.StateFolder;
import dev.sitewalk.internal.seed.SeedLoader;
import dev.sitewalk.internal.store.NoteFiles;
import dev.sitewalk.internal.store.StateCopy;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Message;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Crawls a site.
 *
 * <pre>{@code
 * try (Crawl crawl = Crawler.of(CrawlOptions.from("https://example.com/").build()).run()) {
 *   crawl.writeSitemap(Path.of("public"));
 * }
 * }</pre>
 *
 * <p>A crawler is immutable. Running it again is a recrawl.
 */
public final class Crawler {
  private final CrawlOptions options;
  private final @Nullable Supplier<? extends Frontier> frontiers;
  private final CrawlListener listener;

  private final @Nullable SitemapOptions target;

  private Crawler(
      CrawlOptions options,
      @Nullable Supplier<? extends Frontier> frontiers,
      CrawlListener listener,
      @Nullable SitemapOptions target) {
    this.options = options;
    this.frontiers = frontiers;
    this.listener = listener;
    this.target = target;
  }

  /**
   * Starts to load the slow libraries on a spare core. A short-lived program gains by calling this
   * first.
   */
  public static void warmUp() {
    WarmUp.inBackground();
  }

  /** Returns a crawler with these settings. */
  public static Crawler of(CrawlOptions options) {
    return new Crawler(options, null, new CrawlListener() {}, null);
  }

  /**
   * Returns a crawler that takes its order from a frontier of yours. The supplier may be called
   * several times in a run, and must give an empty one each time.
   */
  public Crawler withFrontier(Supplier<? extends Frontier> frontiers) {
    return new Crawler(options, frontiers, listener, target);
  }

  /** Returns a crawler that reports to this listener. */
  public Crawler withListener(CrawlListener listener) {
    return new Crawler(options, frontiers, listener, target);
  }

  /**
   * Returns a crawler that counts changes against the last sitemap that was published in this
   * place, rather than against the site's latest. That matters only where a site has several
   * sitemaps.
   */
  public Crawler withTarget(SitemapOptions target) {
    return new Crawler(options, frontiers, listener, target);
  }

  /**
   * Crawls the site, resuming an interrupted crawl if there is one. The caller closes the result.
   *
   * @throws CrawlException if the start page, robots.txt or the state cannot be had, or the site
   *     goes down
   * @throws java.util.concurrent.CancellationException if this thread is interrupted
   */
  public Crawl run() {
    return new Crawl(
        options.clock().instant(), new Runs(options, listener, target).crawl(frontiers));
  }

  /**
   * Fetches what each of these strategies would within the page budget, each URL once, for {@link
   * Crawl#compare}. The site's state is not written. If it has a complete crawl, the comparison
   * weighs pages by that. It fails as {@link #run} does.
   */
  public Crawl runEach(List<Strategy> strategies) {
    return new Crawl(
        options.clock().instant(), new Runs(options, listener, null).crawlEach(strategies));
  }

  /**
   * Opens a run whose sitemap was refused, so that {@link Crawl#forceSitemap} can publish just what
   * it found. Makes no request. The caller closes it.
   *
   * @throws CrawlException if another run has begun since
   */
  public Crawl reopen(int run) {
    return new Crawl(options.clock().instant(), new Runs(options, listener, target).reopen(run));
  }

  /**
   * Returns the file that holds this crawler's site. Two crawlers with the same cannot run at once.
   */
  public Path stateFile() {
    return StateFolder.fileFor(options);
  }

  /**
   * Opens what is remembered of this crawler's site. The caller closes it.
   *
   * @throws CrawlException if it has never been crawled
   */
  public StoredSite storedSite() {
    Path file = StateFolder.fileFor(options);
    if (!Files.exists(file)) {
      throw new CrawlException(
          CrawlException.Kind.UNKNOWN_SITE,
          "No crawl of ",
          options.start(),
          " is remembered in ",
          options.state(),
          ".");
    }
    return new StoredSite(file);
  }

  /**
   * Copies the site's state and notes into an empty folder, whole, even while a run is crawling.
   * Two copies differ only where the state has changed.
   */
  public void copyStateTo(Path folder) {
    new StateCopy(stateFile(), folder).make();
  }

  /**
   * Replaces the site's state and notes with a copy on the same file system, which is used up. No
   * {@link StoredSite} of it may be open.
   *
   * @param keepOld whether the state that is there is set aside rather than deleted
   */
  public void replaceStateWith(Path folder, boolean keepOld) {
    new StateCopy(stateFile(), folder).install(keepOld);
  }

  /**
   * Like {@link Crawl#checkLive}, for a crawl that is closed and whose sitemap you have uploaded
   * yourself. It stores no finding.
   */
  public Optional<List<Message>> checkLive(Publication publication) {
    LiveCopy live = new LiveCopy(options, publication, new NoteFiles(stateFile()));
    return live.isOnCrawledSite()
        ? Optional.of(live.faults(null, LiveCopy.Route.OWN_UPLOAD))
        : Optional.empty();
  }

  /** Returns your notes on this crawler's site. */
  public SiteNotes notes() {
    return new SiteNotes(new NoteFiles(StateFolder.fileFor(options)));
  }

  /**
   * Checks what can be checked without a request, as every run does first.
   *
   * @throws CrawlException if a seed file cannot be read
   */
  public void check() {
    SeedLoader.check(options.seeds());
  }
}
