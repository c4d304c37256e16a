package dev.sitewalk.server.web;

import dev.sitewalk.UploadTrial;
import dev.sitewalk.options.Destination;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.round.Job;
import dev.sitewalk.server.round.Schedule;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.AddedSites;
import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteSettings;
import dev.sitewalk.text.Setting;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;

/**
 * Changing a site, and removing it. The form stays on the screen while its buttons are answered, so
 * that no typed secret is ever sent back.
 */
record SettingsPage(Sites sites, Layout layout) {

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
    routes.post("/sites/{id}/settings/preview", this::preview);
    routes.post("/sites/{id}/settings/trial", this::tryUpload);
    routes.post("/sites/{id}/settings/next", this::nextRun);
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
          sites.scheduler().site(request.pathParam("id")).ifPresent(sites::remove);
          request.redirect("/", HttpStatus.SEE_OTHER);
        });
  }

  private void save(Context request) {
    SiteView view = sites.of(request);
    SiteSettings before = Sites.settingsOf(view);
    SiteSettings settings = SettingsForm.read(request, before);
    String id = sites.accept(settings).id();
    boolean same = id.equals(view.site().id());
    if (settings.serveSitemap() && settings.sitemapUrl() == null) {
      settings =
          settings.with(
              "sitemapUrl",
              same && SettingsForm.isServedHere(view.site())
                  ? before.sitemapUrl()
                  : Downloads.publicFolder(request, id));
    }
    // If the start URL is unchanged, a new entry (as for a new public address) replaces the old
    // one. The old one stays if this server serves its sitemap, since robots.txt may name that.
    SiteView saved =
        sites.save(view, settings, settings.url().equals(before.url()) && !before.serveSitemap());
    boolean crawls = request.formParam("crawl") != null;
    if (crawls && same && !saved.isBusy()) {
      sites.scheduler().request(saved.site(), Request.CRAWL);
    } else if (!crawls && !same && view.status().stopped()) {
      sites.scheduler().request(saved.site(), Request.STOP);
    }
    request.redirect(
        new SiteCard(saved).path() + (same && (!crawls || saved.isBusy()) ? "/settings?saved" : ""),
        HttpStatus.SEE_OTHER);
  }

  private void preview(Context request) throws Exception {
    SiteView view = sites.of(request);
    Site changed = sites.accept(SettingsForm.read(request, Sites.settingsOf(view)));
    InvalidSettingException.require(
        changed.id().equals(view.site().id()),
        Setting.START,
        "has changed, so there is no crawl to preview");
    layout.showPart(
        request,
        "answer",
        Map.of(
            "preview",
            Preview.of("These patterns and this click limit", sites, layout, view, changed)));
  }

  private void tryUpload(Context request) throws IOException {
    Job job = sites.accept(SettingsForm.read(request, Sites.settingsOf(sites.of(request)))).job();
    Destination destination = job.destination();
    if (destination == null) {
      throw new InvalidSettingException(Setting.PUBLISH, Setting.PUBLISH, " is empty.");
    }
    UploadTrial trial = UploadTrial.of(destination, job.options().http());
    layout.showPart(
        request,
        "answer",
        trial.fingerprint() != null
            ? Map.of(
                "fingerprint",
                trial.fingerprint(),
                "replaced",
                destination.sshFingerprint() != null)
            : trial.problem() != null
                ? Map.of("error", layout.words(trial.problem()))
                : Map.of("done", "It works: a test file was written there, and removed again."));
  }

  private void nextRun(Context request) throws IOException {
    SiteView view = sites.of(request);
    Schedule schedule = AddedSites.schedule(SiteSettings.of(SettingsForm.schedule(request)));
    Instant now = sites.now();
    Instant next = view.status().next(schedule).orElseGet(() -> schedule.first(now));
    layout.showPart(
        request,
        "answer",
        Map.of(
            "schedule",
            Map.of(
                "next",
                next.isAfter(now) ? SiteJson.time(next) : "",
                "paused",
                view.status().stopped())));
  }
}
