package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.links;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static dev.sitewalk.testing.TestSite.typed;
import static java.util.stream.Collectors.joining;

import dev.sitewalk.options.Baseline;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.testing.TestSite;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** A live site with twelve dated pages, and the same site built anew on a staging host. */
abstract class BaselineFixture extends CrawlFixture {
  static final String[] PATHS = numbered(12);
  static final String DEPLOYED = "Last-Modified: Mon, 01 Jan 2024 10:00:00 GMT";

  @AutoClose final TestSite live = new TestSite();

  static String body(String path, String more) {
    return "<title>About "
        + path
        + "</title><main><h1>About "
        + path
        + "</h1>"
        + prose(path)
        + prose(path + "b")
        + more
        + "</main>";
  }

  static void build(TestSite on, String... paths) {
    on.on("/", html(body("/", "") + "<nav>" + links(paths) + "</nav>", DEPLOYED));
    Stream.of(paths).forEach(path -> on.on(path, html(body(path, ""), DEPLOYED)));
  }

  static String day(String path) {
    return "2022-03-" + (10 + List.of(PATHS).indexOf(path) + 1);
  }

  String liveSitemap(UnaryOperator<String> dates, String... paths) {
    return Stream.concat(Stream.of("/"), Stream.of(paths))
        .map(
            path ->
                "<url><loc>"
                    + live.origin()
                    + path
                    + "</loc><lastmod>"
                    + dates.apply(path)
                    + "</lastmod></url>")
        .collect(
            joining(
                "", "<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">", "</urlset>"));
  }

  void publish(UnaryOperator<String> dates, String... paths) {
    live.on("/sitemap.xml", typed("application/xml", liveSitemap(dates, paths)));
  }

  @BeforeEach
  void deploy() {
    build(live, PATHS);
    publish(BaselineFixture::day, PATHS);
    build(site, PATHS);
  }

  CrawlOptions.Builder againstLive() {
    return options().publicUrl(live.origin()).baseline(Baseline.of(live.origin()));
  }
}
