package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.fetch.Waits;
import dev.sitewalk.internal.page.Hints;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.options.CrawlOptions;
import org.jspecify.annotations.Nullable;

/**
 * A run's extra requests: a probe, a control, a second load. They obey robots.txt, patterns and
 * pacing, get one try, and count toward no page budget. The caller decides whether an answer is
 * stored.
 */
public final class Checks {
  private final PageReader reader;
  private final Scope scope;
  private final Waits waits;
  private final Learned learned;

  public Checks(Pipeline pipeline, CrawlOptions options, Scope scope, Learned learned) {
    this.learned = learned;
    this.reader =
        new PageReader(
            pipeline.once(), pipeline.rendering(), options, scope.site().root(), learned);
    this.scope = scope;
    this.waits = pipeline.waits();
  }

  /**
   * Loads a URL that the crawl has not asked for. Returns null if the scope or the time limit
   * forbids it.
   */
  public @Nullable Visit load(int id, PageUrl url) throws InterruptedException {
    return scope.refusal(url) == null ? reload(id, url) : null;
  }

  /** Loads a URL again. Returns null if the time limit forbids it. */
  public @Nullable Visit reload(int id, PageUrl url) throws InterruptedException {
    return download(id, url, learned.hintsFor(url));
  }

  /** Asks for a known URL as a crawl would, but once and with no second load. */
  public Visit revisit(Row row) throws InterruptedException {
    return reader.visit(row, parse -> parse.with(learned.hintsFor(row.url())));
  }

  /** Loads a URL, and drops no id from its links. */
  @Nullable Visit loadAsItIs(PageUrl url) throws InterruptedException {
    return download(0, url, Hints.NONE);
  }

  private @Nullable Visit download(int id, PageUrl url, Hints hints) throws InterruptedException {
    Visit visit =
        waits.isTimeUp()
            ? null
            : reader.download(new Row(id, url, null), parse -> parse.with(hints));
    return visit == null || visit.result().isOutOfTime() ? null : visit;
  }
}
