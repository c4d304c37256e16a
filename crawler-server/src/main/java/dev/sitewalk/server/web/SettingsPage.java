package dev.sitewalk.server.web;

import dev.sitewalk.report.Presenter;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteSettings;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Changing a site, with a preview of what its patterns would remove, and removing it. */
record SettingsPage(Sites sites, Layout layout) {
  private static final int PREVIEWED = 200;

  void addTo(RoutesConfig routes) {
    routes.get(
        "/sites/{id}/settings",
        request -> {
          SiteView view = sites.of(request);
          layout.show(
              request,
              view,
              "Settings",
              "settings",
              Map.of(
                  "form",
                  SettingsForm.of(view.site()),
                  "readOnly",
                  view.site().settings() == null ? Sites.READ_ONLY : "",
                  "saved",
                  request.queryParam("saved") != null));
        });
    routes.post("/sites/{id}/settings", this::save);
    routes.get(
        "/sites/{id}/remove",
        request -> {
          SiteView view = sites.of(request);
          Sites.settingsOf(view);
          layout.show(request, view, "Settings", "remove", Map.of());
        });
    routes.post(
        "/sites/{id}/remove",
        request -> {
          sites.remove(sites.of(request));
          request.redirect("/", HttpStatus.SEE_OTHER);
        });
  }

  private void save(Context request) throws Exception {
    SiteView view = sites.of(request);
    Map<String, Object> scope = new HashMap<>(Map.of("form", SettingsForm.asSent(request)));
    try {
      SiteSettings settings = SettingsForm.read(request, view, sites::idOf);
      if (!sites.idOf(settings.url()).equals(view.site().id())) {
        InvalidSettingException.require(
            request.formParam("preview") == null,
            Setting.START,
            "has changed, so there is no crawl to preview");
        InvalidSettingException.require(
            sites.scheduler().site(sites.idOf(settings.url())).isEmpty(),
            Setting.START,
            "is among the sites already");
        SiteView moved = sites.add(settings);
        // A sitemap goes only when the owner says so.
        if (view.status().published() == null) {
          sites.remove(view);
        }
        request.redirect(new SiteCard(moved).path(), HttpStatus.SEE_OTHER);
        return;
      }
      Site changed = sites.changed(view, settings);
      if (request.formParam("preview") == null) {
        sites.scheduler().replace(changed);
        request.redirect(new SiteCard(view).path() + "/settings?saved", HttpStatus.SEE_OTHER);
        return;
      }
      scope.put(
          "preview",
          sites
              .read(
                  view,
                  stored -> preview(layout.presenter(view, Sites.resultOf(view, stored)), changed))
              .orElse(
                  Map.of(
                      "sentence",
                      "There is nothing to preview until the first crawl has finished.")));
    } catch (InvalidSettingException e) {
      request.status(400);
      scope.put("error", layout.words(e.message()));
    }
    layout.show(request, view, "Settings", "settings", scope);
  }

  private static Map<String, Object> preview(Presenter presenter, Site changed) {
    List<PageDetails> lost = presenter.result().lostWith(changed.job().options());
    return Map.of(
        "sentence",
        "These patterns would remove "
            + (lost.isEmpty() ? "none" : Words.number(lost.size()))
            + " of the "
            + Words.count(presenter.result().run().listed(), "listed page")
            + ".",
        "pages",
        lost.stream()
            .limit(PREVIEWED)
            .map(page -> presenter.link(page.page().url(), page.page().title()))
            .toList(),
        "cut",
        lost.size() > PREVIEWED ? Words.number(lost.size() - PREVIEWED) : "");
  }
}
