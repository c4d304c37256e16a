package dev.sitewalk.server.web;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.RunResult;
import dev.sitewalk.report.ChangeList;
import dev.sitewalk.report.Presenter;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.PageFilter;
import dev.sitewalk.result.Run;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.SiteStatus;
import dev.sitewalk.text.Words;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What overruling the last round would lose, and the button that does it. */
record RefusalPage(Sites sites, Layout layout) {

  void addTo(RoutesConfig routes) {
    routes.get("/sites/{id}/refused", this::show);
    routes.post("/sites/{id}/publish", this::publish);
  }

  private void show(Context request) throws Exception {
    SiteView view = sites.of(request);
    if (!new Wording(view).offersForce()) {
      request.redirect(new SiteCard(view).path());
      return;
    }
    SiteStatus.Last last = requireNonNull(view.status().last());
    Map<String, Object> scope =
        new HashMap<>(
            Map.of(
                "round",
                last.ended(),
                "consequence",
                "This crawls the site again, and publishes whatever it answers."));
    sites.read(
        view,
        stored -> {
          Run run = Sites.refusedRun(stored).orElse(null);
          if (run != null) {
            RunResult result = stored.result(run.number()).orElseThrow();
            scope.putAll(
                Map.of(
                    "run",
                    run.number(),
                    "changes",
                    ChangeList.of(layout.presenter(view, result), run, result.someChanges()),
                    "consequence",
                    "This replaces the sitemap with that crawl's "
                        + Words.count(run.listed(), "URL")
                        + "."));
          } else if (!stored.sitemaps().isEmpty() && !last.heldBack()) {
            scope.putAll(
                atStake(
                    layout.presenter(view, Sites.resultOf(view, stored)),
                    last.outcome().isFailure()));
          }
          return scope;
        });
    layout.show(request, view, "Overview", "refused", scope);
  }

  /** {@code unseen} says that the crawl ended at the start page. */
  private static Map<String, Object> atStake(Presenter presenter, boolean unseen) {
    RunResult result = presenter.result();
    List<Finding> failed = result.findings(Finding.Kind.FETCH_FAILED);
    int count = unseen ? result.run().listed() : failed.size();
    Stream<String> pages =
        unseen
            ? result.pages(PageFilter.LISTED).stream().map(page -> page.page().url())
            : failed.stream().map(Finding::url);
    return Map.of(
        "walls",
        unseen
            ? List.of()
            : result.walls().stream().map(wall -> presenter.words(wall.description())).toList(),
        "preview",
        Preview.of(
            unseen
                ? "The crawl got no further than the start page. If the whole site answers so, these "
                    + Words.count(count, "page")
                    + " would be lost."
                : Words.count(count, "page")
                    + " would be judged by the answer that was not believed, and could be lost.",
            count,
            pages.map(presenter::link)));
  }

  /**
   * Publishes only if the form is from the latest round. An older page showed other losses than
   * those that would follow now.
   */
  private void publish(Context request) throws Exception {
    SiteView view = sites.of(request);
    SiteStatus.Last last = view.status().last();
    boolean current =
        last != null && String.valueOf(last.ended()).equals(request.formParam("round"));
    if (current && !view.isBusy()) {
      sites.act(view, "publish", request::formParam);
    }
    request.redirect(new SiteCard(view).path() + (current ? "" : "?stale"), HttpStatus.SEE_OTHER);
  }
}
