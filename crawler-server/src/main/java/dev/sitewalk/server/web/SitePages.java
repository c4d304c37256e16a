package dev.sitewalk.server.web;

import dev.sitewalk.StoredSite;
import dev.sitewalk.report.ChangeList;
import dev.sitewalk.report.Presenter;
import dev.sitewalk.report.ProblemList;
import dev.sitewalk.report.Structure;
import dev.sitewalk.result.Run;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.Comparisons;
import dev.sitewalk.server.site.Progress;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The pages about one site's runs, and the buttons on them. */
record SitePages(Sites sites, Layout layout) {

  private static final int RUNS_WITH_CHANGES = 10;

  void addTo(RoutesConfig routes) {

    routes.get("/sites/{id}/live", this::live);
    routes.get(
        "/sites/{id}/problems",
        request ->
            layout.showResult(
                request,
                "What to fix",
                "fix",
                (stored, presenter) -> Map.of("problems", ProblemList.of(presenter))));
    routes.get(
        "/sites/{id}/structure",
        request ->
            layout.showResult(
                request,
                "Structure",
                "shape",
                (stored, presenter) -> Map.of("structure", Structure.of(presenter))));
    routes.get(
        "/sites/{id}/changes",
        request ->
            layout.showResult(
                request,
                "Changes",
                "run",
                (stored, presenter) -> changes(request, stored, presenter)));
    routes.get("/sites/{id}/compare", this::comparison);

    for (String action : List.of("crawl", "stop", "compare")) {
      routes.post(
          "/sites/{id}/" + action,
          request -> {
            SiteView view = sites.of(request);
            // A second click finds the first one's turn under way.
            Progress turn = view.progress();
            if (turn == null || !turn.kind().name().equalsIgnoreCase(action)) {
              sites.act(view, action, request::formParam);
            }
            request.redirect(
                new SiteCard(view).path()
                    + (action.equals("compare")
                        ? "/compare?budget=" + Sites.budget(request.formParam("budget"))
                        : ""),
                HttpStatus.SEE_OTHER);
          });
    }
  }

  private void live(Context request) throws IOException {
    SiteCard site = new SiteCard(sites.of(request));
    layout.showPart(request.header("Sitewalk-Phase", site.phase()), "live", Map.of("site", site));
  }

  private static Map<String, ?> changes(Context request, StoredSite stored, Presenter presenter) {
    Run latest = presenter.result().run();
    int number = Sites.number(request.queryParam("run"), "run", latest.number(), Integer.MAX_VALUE);
    List<Run> runs = stored.runs();
    Run chosen =
        runs.stream()
            .filter(run -> run.number() == number)
            .findFirst()
            .orElseThrow(() -> new HttpResponseException(404, "There is no such run."));
    return Map.of(
        "changes",
        number == latest.number()
            ? ChangeList.of(presenter)
            : ChangeList.of(presenter, chosen, stored.changes(number)),
        "runs",
        runs.stream()
            .filter(run -> run.outcome() == Run.Outcome.ACCEPTED)
            .limit(RUNS_WITH_CHANGES)
            .map(
                run ->
                    Map.of(
                        "number",
                        run.number(),
                        "began",
                        SiteJson.time(run.began()),
                        "current",
                        run.number() == number))
            .toList());
  }

  private void comparison(Context request) throws Exception {
    SiteView view = sites.of(request);
    layout.show(
        request,
        view,
        "Compare",
        "compare",
        Map.of(
            "budget",
            Sites.budget(request.queryParam("budget")),
            "maxBudget",
            Sites.MAX_BUDGET,
            "failed",
            new Wording(view)
                .past(
                    sites
                        .scheduler()
                        .withState(view.site(), new Comparisons(view.site())::failure)),
            "last",
            sites.scheduler().withState(view.site(), new Comparisons(view.site())::last)));
  }
}
