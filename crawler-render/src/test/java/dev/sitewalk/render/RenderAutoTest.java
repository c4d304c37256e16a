package dev.sitewalk.render;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.status;
import static dev.sitewalk.testing.TestSite.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.options.RenderOptions;
import dev.sitewalk.testing.TestSite;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenderAutoTest extends RenderFixture {
  @Test
  void onlyTheKindsOfPageThatABrowserChangesAreRendered() {
    menu("/found");
    site.on("/", html(TestSite.links(TestSite.numbered(40)) + TestSite.links("/app")))
        .on(
            "/app",
            html(
                "<h1>Shop</h1>"
                    + TestSite.prose("shop")
                    + "<div id=list></div><script>list.innerHTML = '<a href=/found>x</a>'</script>"))
        .page("/found")
        .otherwise(
            request ->
                html(
                    TestSite.prose(request.getTarget())
                        + "<script>fetch('/seen', {page: '"
                        + request.getTarget()
                        + "'})</script>"))
        .on("/seen", status(204));
    assertThat(listed(crawl(options -> options.renderAuto(RenderOptions.DEFAULT))))
        .hasSize(43)
        .contains("/found");
    assertThat(site.asked()).filteredOn("/seen"::equals).hasSize(5);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLateCheckThatFindsAChangeHasTheWholeKindReadAgain(boolean resumed) {
    site.on("/", html(TestSite.links(TestSite.numbered(20))))
        .on(
            "/more.js",
            typed(
                "text/javascript",
                "if (location.pathname.slice(2) > 5) document.write('<a href=/extra' + location.pathname + '>x</a>')"))
        .otherwise(
            request ->
                html(
                    TestSite.prose(request.getTarget())
                        + (request.getTarget().startsWith("/p")
                            ? "<script src=/more.js></script>"
                            : "")));
    http = http.concurrency(1);
    if (resumed) {
      stopAt = site.origin() + "/p10";
      assertThatThrownBy(() -> crawl(options -> options.renderAuto(RenderOptions.DEFAULT)))
          .isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
      stopAt = "";
    }
    assertThat(listed(crawl(options -> options.renderAuto(RenderOptions.DEFAULT))))
        .filteredOn(path -> path.startsWith("/extra"))
        .hasSize(14);
  }
}
