package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.prose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.testing.TestSite;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;

/** Forty pages that are crawled once a day. */
abstract class DatesFixture extends CrawlFixture {
  static final String[] PAGES = TestSite.numbered(40);
  final AtomicInteger loads = new AtomicInteger();
  Result last;

  /** Serves the numbered pages, which have no {@code main}. */
  void serve(IntFunction<String> body) {
    site.page("/", PAGES)
        .otherwise(
            request -> {
              int page = Integer.parseInt(request.getTarget().substring(2));
              return html("<title>Page " + page + "</title>" + prose(page) + body.apply(page));
            });
  }

  List<String> moved(IntFunction<String> body) {
    return moved(body, options());
  }

  /** Crawls a day later, and returns the pages that have that day's date. */
  List<String> moved(IntFunction<String> body, CrawlOptions.Builder options) {
    serve(body);
    clock.advance(Duration.ofDays(1));
    last = crawl(options);
    List<String> moved =
        last.listed().stream()
            .filter(path -> clock.instant().toString().equals(last.lastmod(path)))
            .toList();
    assertThat(last.summary().changed()).isEqualTo(moved.size());
    return moved;
  }

  static String on(int page, int only, String text) {
    return page == only ? text : "";
  }
}
