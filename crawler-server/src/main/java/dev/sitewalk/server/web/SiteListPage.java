package dev.sitewalk.server.web;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.SiteSettings;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All sites at a glance, and the form that adds one. */
record SiteListPage(Sites sites, Layout layout) {
  private static final int SEARCHED_FROM = 15;

  void addTo(RoutesConfig routes) {
    // A refused form shows the list at its own address, where the search and the pager then lead.
    for (String path : List.of("/", "/sites")) {
      routes.get(path, request -> layout.show(request, "Sites", "sites", scope(request)));
    }
    routes.get("/live", request -> layout.showPart(request, "rows", scope(request)));
    routes.post("/sites", this::add);
  }

  private void add(Context request) throws IOException {
    String typed = requireNonNullElse(request.formParam("url"), "");
    String error;
    try {
      SiteSettings settings = SiteSettings.of(Map.of("url", typed));
      request.redirect(
          new SiteCard(sites.find(settings).orElseGet(() -> sites.add(settings))).path(),
          HttpStatus.SEE_OTHER);
      return;
    } catch (InvalidSettingException e) {
      request.status(400);
      error = layout.words(e.message());
    } catch (HttpResponseException e) {
      request.status(e.getStatus());
      error = String.valueOf(e.getMessage());
    }
    Map<String, Object> scope = scope(request);
    // What holds an @ may hold a password.
    scope.putAll(Map.of("error", error, "typed", typed.contains("@") ? "" : typed));
    layout.show(request, "Sites", "sites", scope);
  }

  /** Those that need a person come first. */
  private Map<String, Object> scope(Context request) {
    String search = requireNonNullElse(request.queryParam("q"), "").strip();
    List<SiteView> all = sites.scheduler().sites();
    List<SiteCard> found =
        all.stream()
            .map(SiteCard::new)
            .filter(site -> site.matches(search))
            .sorted(Comparator.comparing(SiteCard::rank).thenComparing(SiteCard::name))
            .toList();
    Pager pager = Pager.of(request, found.size());
    return new HashMap<>(
        Map.of(
            "any",
            !all.isEmpty(),
            "many",
            all.size() >= SEARCHED_FROM,
            "q",
            search,
            "rows",
            pager.of(found),
            "pager",
            pager,
            "live",
            "/live?" + requireNonNullElse(request.queryString(), "")));
  }
}
