package dev.sitewalk;

import dev.sitewalk.internal.history.ChangeLog;
import dev.sitewalk.internal.history.LockedState;
import dev.sitewalk.internal.history.PublicationLog;
import dev.sitewalk.internal.history.RunLog;
import dev.sitewalk.internal.history.StateFolder;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.submit.Submitter;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.result.ChangedPage;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.PendingUrl;
import dev.sitewalk.result.PublishedSitemap;
import dev.sitewalk.result.Run;
import dev.sitewalk.result.Submission;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What is remembered of a site, opened without crawling it. It shows the state as it stood on
 * opening, and takes no lock, so a run may be crawling meanwhile. For one thread.
 *
 * <pre>{@code
 * try (StoredSite site = StoredSite.open(CrawlOptions.defaultState(), "example.com")) {
 *   System.out.println(site.latest().summary());
 * }
 * }</pre>
 */
public final class StoredSite implements AutoCloseable {
  private final Path file;
  private SiteState state;

  StoredSite(Path file) {
    this.file = file;
    this.state = StateFolder.read(file);
  }

  /**
   * Opens the site that a URL is on, by its crawled or its public address.
   *
   * @throws CrawlException if none has been crawled, or the address has stood for several public
   *     sites
   */
  public static StoredSite open(Path stateFolder, String url) {
    return new StoredSite(new StateFolder(stateFolder).siteOf(RunResult.parse(url)));
  }

  /**
   * Opens the site that knows most of a URL: the one that it is on, or failing that one that links
   * to it. Of several, it is the one crawled last.
   *
   * @throws CrawlException if there is none
   */
  public static StoredSite openNearest(Path stateFolder, String url) {
    return new StoredSite(new StateFolder(stateFolder).nearestTo(RunResult.parse(url)));
  }

  /** Returns the last hundred runs, the latest first. */
  public List<Run> runs() {
    return new RunLog(state).all();
  }

  /**
   * Returns a run's {@link RunResult#someChanges}. They are kept for the last ten audits that had
   * any.
   */
  public List<ChangedPage> changes(int run) {
    return new ChangeLog(state).get(run);
  }

  /** Returns the last sitemap that was published in each place, the latest first. */
  public List<PublishedSitemap> sitemaps() {
    return sitemaps(entry -> true);
  }

  /** Returns those of the {@link #sitemaps} that list a URL. */
  public List<PublishedSitemap> sitemapsListing(String url) {
    int id = idOf(url);
    return sitemaps(entry -> entry.listed().get(id) != 0);
  }

  /**
   * Returns a run's result, if it is still kept. Those of the latest accepted run, and behind the
   * sitemaps of the four latest targets, are. That of a refused run is kept until the next run
   * begins.
   */
  public Optional<RunResult> result(int run) {
    Results results = new Results(state);
    return results.runs().contains(run)
        ? Optional.of(new RunResult(state, results.load(run)))
        : Optional.empty();
  }

  /**
   * Returns the result of the latest accepted run, or if there is none yet, of one that finished
   * without being published.
   *
   * @throws CrawlException if no run has finished
   */
  public RunResult latest() {
    return result(latestRun()).orElseThrow();
  }

  /**
   * Returns the result that speaks for a URL: that of the latest published sitemap which lists it,
   * or if none does, the {@link #latest}.
   */
  public RunResult resultFor(String url) {
    return sitemapsListing(url).stream()
        .flatMap(sitemap -> result(sitemap.run()).stream())
        .findFirst()
        .orElseGet(this::latest);
  }

  /**
   * Returns the URLs whose latest change an engine has not been told of.
   *
   * @param engine a {@link SearchEngine#name}
   * @throws CrawlException if no sitemap has been published
   */
  public List<PendingUrl> pending(String engine) {
    return new Submitter(state).pending(engine);
  }

  /**
   * Tells an engine of what is {@link #pending}. The site is then read anew, which ends the use of
   * earlier results.
   *
   * @param http the route of requests; the site's credentials are never sent
   * @throws CrawlException if no sitemap has been published, or a run holds the state
   */
  public Submission submit(SearchEngine engine, HttpOptions http) {
    try (LockedState locked = LockedState.open(file)) {
      Submission submission = new Submitter(locked.state()).send(engine, http);
      state.close();
      state = StateFolder.read(file);
      return submission;
    }
  }

  @Override
  public void close() {
    state.close();
  }

  private List<PublishedSitemap> sitemaps(Predicate<PublicationLog.Entry> wanted) {
    return new PublicationLog(state)
        .all().stream()
            .filter(entry -> !entry.isBaseline())
            .filter(wanted)
            .map(PublicationLog.Entry::describe)
            .toList();
  }

  private int idOf(String url) {
    int run = latestRun();
    return state.asOf(run).find(new Results(state).rules(run).site().adopt(RunResult.parse(url)));
  }

  private int latestRun() {
    List<Integer> kept = new Results(state).runs();
    int accepted = new RunLog(state).accepted();
    if (kept.isEmpty()) {
      throw new CrawlException(
          CrawlException.Kind.UNKNOWN_SITE, "No crawl of this site has finished yet.");
    }
    return kept.contains(accepted) ? accepted : kept.get(0);
  }
}
