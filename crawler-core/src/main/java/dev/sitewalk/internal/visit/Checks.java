package dev.sitewalk.internal.visit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.fetch.Waits;
import dev.sitewalk.internal.page.Hints;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.page.UnreadablePageException;
import dev.sitewalk.internal.session.SessionIdTrials;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.options.CrawlOptions;
import java.io.IOException;
import java.util.List;
import okhttp3.Headers;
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

  /** Like {@link #load}, for a made-up address. */
  public @Nullable Visit probe(PageUrl url) throws InterruptedException {
    return scope.refusal(url) != null || waits.isTimeUp()
        ? null
        : inTime(reader.probe(new Row(0, url, null), parse -> parse.with(learned.hintsFor(url))));
  }

  /** Reads the page that came with a {@link #probe}'s error. Returns null if there was none. */
  public @Nullable ParsedPage errorPage(PageUrl url, FetchResult.HttpError error)
      throws InterruptedException {
    if (!MediaTypes.isHtml(MediaTypes.of(error.headers().get("Content-Type")))) {
      return null;
    }
    Headers headers = Headers.of("Content-Type", "text/html; charset=utf-8");
    try (Body body = Body.of(error.excerpt().getBytes(UTF_8))) {
      return reader
          .parser()
          .parse(url, new FetchResult.Ok(headers, "text/html", body), learned.hintsFor(url));
    } catch (IOException | UnreadablePageException unreadable) {
      return null;
    }
  }

  /** Loads a page again, and returns null if it gives none. */
  public @Nullable ParsedPage pageAt(PageUrl url) throws InterruptedException {
    Visit visit = reload(0, url);
    return visit == null ? null : visit.page();
  }

  /** Loads a URL, and drops no id from its links. */
  SessionIdTrials.Load loadAsItIs(PageUrl url) throws InterruptedException {
    Visit visit = download(0, url, Hints.NONE);
    return visit == null
        ? new SessionIdTrials.Load(null, List.of())
        : new SessionIdTrials.Load(visit.page(), visit.targets());
  }

  private @Nullable Visit download(int id, PageUrl url, Hints hints) throws InterruptedException {
    return waits.isTimeUp()
        ? null
        : inTime(reader.download(new Row(id, url, null), parse -> parse.with(hints)));
  }

  private static @Nullable Visit inTime(Visit visit) {
    return visit.result().isOutOfTime() ? null : visit;
  }
}
