package dev.sitewalk.internal.wall;

import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.Wall;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Waits for a site that has shut the crawl out, and says so if it stays shut. */
final class Reopening {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(16);

  private final Pipeline pipeline;
  private final CrawlListener listener;

  /** Asks for the refused page again. */
  interface Control {
    boolean passes() throws InterruptedException;
  }

  Reopening(Pipeline pipeline, CrawlListener listener) {
    this.pipeline = pipeline;
    this.listener = listener;
  }

  /** Returns whether the control passed before the pacer's patience ran out. */
  boolean await(Row refusal, Control control) throws InterruptedException {
    Duration patience = pipeline.pacer().patienceLeft(refusal.status());
    if (patience.compareTo(FIRST_PAUSE) > 0) {
      listener.onNotice(
          Message.of(
              refusal.url(),
              " worked a moment ago, and now gets ",
              describe(refusal),
              ". Slowing down, and waiting for up to ",
              Words.duration(Duration.ofSeconds(Math.round(patience.toMillis() / 1000.0))),
              "."));
    }
    long end = pipeline.waits().nanos() + patience.toNanos();
    for (Duration pause = FIRST_PAUSE;
        end - pipeline.waits().nanos() > pause.toNanos() && pipeline.waits().sleep(pause);
        pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE))) {
      if (control.passes()) {
        return true;
      }
    }
    return false;
  }

  static CrawlException failure(Row refusal) {
    int status = refusal.status();
    boolean down =
        status == 0 || (status >= 500 && refusal.fault() != null && refusal.fault().wall() == null);
    return down
        ? new CrawlException(
            CrawlException.Kind.SITE,
            "The site went down during the crawl (",
            refusal.url(),
            ": ",
            describe(refusal),
            "). The sitemap is untouched; run the same command again to resume.")
        : new CrawlException(
            CrawlException.Kind.WALL,
            "The site shut the crawl out: ",
            refusal.url(),
            ", which had worked, now gets ",
            describe(refusal),
            " as other pages do. The sitemap is untouched, and the same command resumes. ",
            Wall.Kind.REFUSAL.wayOut());
  }

  private static String describe(Row row) {
    if (row.fault() != null && row.fault().status() != 200) {
      return row.fault().status() == 0
          ? "no answer: " + row.fault().message()
          : row.fault().message();
    }
    return row.status() == 200
        ? "a holding page"
        : row.answer().location() != null
            ? "a redirect to " + Words.cut(row.answer().location(), 200)
            : "HTTP " + row.status();
  }
}
