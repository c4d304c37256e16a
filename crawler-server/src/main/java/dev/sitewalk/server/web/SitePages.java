package dev.sitewalk.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.StoredSite;
import dev.sitewalk.options.Address;
import dev.sitewalk.report.ChangeList;
import dev.sitewalk.report.Overview;
import dev.sitewalk.report.Presenter;
import dev.sitewalk.report.ProblemList;
import dev.sitewalk.report.Structure;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Run;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.Comparisons;
import dev.sitewalk.server.site.SiteStatus;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pages about one site's runs, and the buttons on them. */
record SitePages(Sites sites, Layout layout) {
  private static final int RUNS_SHOWN = 30;
  private static final int RUNS_WITH_CHANGES = 10;

  void addTo(RoutesConfig routes) {
    routes.get("/sites/{id}", this::overview);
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
    routes.get("/sites/{id}/refused", this::refused);
    for (String action : Sites.ACTIONS) {
      routes.post(
          "/sites/{id}/" + action,
          request -> {
            SiteView view = sites.of(request);
            sites.act(view, action, request::formParam);
            request.redirect(
                new SiteCard(view).path()
                    + (action.equals("compare")
                        ? "/compare?budget=" + Sites.budget(request.formParam("budget"))
                        : ""),
                HttpStatus.SEE_OTHER);
          });
    }
  }

  private void overview(Context request) throws Exception {
    SiteView view = sites.of(request);
    Map<String, Object> scope = new HashMap<>();
    SiteStatus.Published published = view.status().published();
    try {
      sites.read(
          view,
          stored -> {
            List<Run> runs =
                stored.runs().stream()
                    .filter(run -> run.outcome() != Run.Outcome.UNFINISHED)
                    .limit(RUNS_SHOWN)
                    .toList();
            scope.put("runs", runs.stream().map(this::row).toList());
            scope.put("anyRuns", !runs.isEmpty());
            if (!stored.sitemaps().isEmpty()) {
              scope.put(
                  "overview",
                  Overview.ofCrawl(layout.presenter(view, Sites.resultOf(view, stored))));
            }
            return scope;
          });
    } catch (CrawlException unreadable) {
      scope.put("error", layout.words(unreadable.message()));
    }
    if (published != null) {
      scope.put("sitemap", sitemap(request, view, published));
    }
    layout.show(request, view, "Overview", "home", scope);
  }

  private static Map<String, Object> sitemap(
      Context request, SiteView view, SiteStatus.Published published) {
    boolean served = view.site().servesSitemap();
    boolean one = published.files().size() == 1;
    return Map.of(
        "file",
        one ? published.files().get(0) : Words.count(published.files().size(), "file"),
        "urls",
        published.urls().stream()
            .map(
                url ->
                    served
                        ? Downloads.publicFolder(request, view.site().id())
                            + url.substring(url.lastIndexOf('/') + 1)
                        : url)
            .toList(),
        "upkeep",
        !served
            ? "Each crawl renews it in "
                + view.site().job().sitemap().folder().toAbsolutePath().normalize()
                + ". A copy that you upload must be uploaded again when it changes."
            : Address.of(Downloads.publicFolder(request, view.site().id()), Setting.SITEMAP_URL)
                    .isPrivate()
                ? "No search engine can reach that address. Open this page at the server's public one."
                : "",
        "advice",
        served
            ? "This server serves it to anyone. Add this to the site's robots.txt, so that search engines find it:"
            : "Put "
                + (one ? "the file" : "the files")
                + " on your site, and add this to its robots.txt, so that search engines find it:");
  }

  private Map<String, @Nullable Object> row(Run run) {
    boolean counted =
        run.outcome() == Run.Outcome.ACCEPTED
            && !run.isFirst()
            && run.added() + run.changed() + run.removed() > 0;
    Map<String, @Nullable Object> row = new HashMap<>();
    row.put("number", run.number());
    row.put("began", SiteJson.time(run.began()));
    row.put(
        "outcome",
        run.outcome() == Run.Outcome.ACCEPTED
            ? "ok"
            : run.outcome().name().toLowerCase(Locale.ROOT));
    row.put("problem", run.problem() == null ? null : Words.cut(layout.words(run.problem()), 200));
    row.put("count", run.listed() == 0 ? null : Words.number(run.listed()));
    row.put("changes", counted ? changesOf(run) : null);
    row.put(
        "noChanges",
        run.outcome() != Run.Outcome.ACCEPTED
            ? "not published"
            : run.isFirst() ? "first sitemap" : "none");
    row.put("took", Words.duration(Collections.max(List.of(run.took(), Duration.ofSeconds(1)))));
    return row;
  }

  private static String changesOf(Run run) {
    return Stream.of(
            Map.entry("added", run.added()),
            Map.entry("changed", run.changed()),
            Map.entry("removed", run.removed()))
        .filter(count -> count.getValue() > 0)
        .map(count -> Words.number(count.getValue()) + " " + count.getKey())
        .collect(Collectors.joining(", "));
  }

  private void live(Context request) throws IOException {
    SiteCard site = new SiteCard(sites.of(request));
    request
        .header("Sitewalk-Phase", site.phase())
        .contentType("text/html; charset=utf-8")
        .result(layout.fill("live", Map.of("site", site)).getBytes(UTF_8));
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
            "last",
            sites.scheduler().withState(view.site(), new Comparisons(view.site())::last)));
  }

  private void refused(Context request) throws Exception {
    SiteView view = sites.of(request);
    SiteStatus.Last last = view.status().last();
    if (last == null || !last.forcible()) {
      request.redirect(new SiteCard(view).path());
      return;
    }
    Map<String, Object> scope =
        new HashMap<>(
            Map.of(
                "why",
                Addresses.readable(last.message()),
                "consequence",
                "This crawls the site again, and publishes whatever it answers."));
    sites.read(
        view,
        stored -> {
          Run run = stored.runs().get(0);
          stored
              .result(run.number())
              .filter(result -> run.outcome() == Run.Outcome.REFUSED && run.listed() > 0)
              .ifPresent(
                  result ->
                      scope.putAll(
                          Map.of(
                              "run", run.number(),
                              "changes",
                                  ChangeList.of(
                                      layout.presenter(view, result), run, result.someChanges()),
                              "consequence",
                                  "This replaces the sitemap with that crawl's "
                                      + Words.count(run.listed(), "URL")
                                      + ".")));
          return scope;
        });
    layout.show(request, view, "Overview", "refused", scope);
  }
}
