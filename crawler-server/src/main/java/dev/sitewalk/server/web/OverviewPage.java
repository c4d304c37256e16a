package dev.sitewalk.server.web;

import dev.sitewalk.RunResult;
import dev.sitewalk.options.Address;
import dev.sitewalk.options.Destination;
import dev.sitewalk.report.Overview;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Run;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.SiteSettings;
import dev.sitewalk.server.site.SiteStatus;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A site's first page: how it stands, its sitemap, and its history. */
record OverviewPage(Sites sites, Layout layout) {
  void addTo(RoutesConfig routes) {
    routes.get("/sites/{id}", this::show);
    routes.post("/sites/{id}/whole", this::crawlWholeSite);
  }

  private void show(Context request) throws Exception {
    SiteView view = sites.of(request);
    Map<String, Object> scope = new HashMap<>(Map.of("stale", request.queryParam("stale") != null));
    List<Run> runs = List.of();
    try {
      runs =
          sites
              .read(
                  view,
                  stored -> {
                    if (!stored.sitemaps().isEmpty()) {
                      scope.putAll(ofResult(view, Sites.resultOf(view, stored)));
                    }
                    return stored.runs();
                  })
              .orElse(runs);
    } catch (CrawlException unreadable) {
      scope.put("error", new Wording(view).now(layout.words(unreadable.message())));
    }
    List<History.Row> history = new History(view, layout).rows(runs);
    scope.putAll(Map.of("runs", history, "anyRuns", !history.isEmpty()));
    SiteStatus.Published published = view.status().published();
    if (published != null) {
      scope.put("sitemap", sitemap(request, view, published));
    }
    layout.show(request, view, "Overview", "home", scope);
  }

  private Map<String, Object> ofResult(SiteView view, RunResult result) {
    String folder =
        result.site().substring(Address.of(result.site(), Setting.START).origin().length());
    Address start = Address.of(view.site().job().options().start(), Setting.START);
    return Map.of(
        "widens",
        view.site().settings() != null && !start.toString().equals(start.origin() + "/"),
        "overview",
        Overview.ofCrawl(
            layout.presenter(view, result),
            Set.of(Finding.Kind.NOT_LIVE, Finding.Kind.FETCH_FAILED)),
        "section",
        folder.equals("/") ? "" : Addresses.readable(folder));
  }

  private static Map<String, Object> sitemap(
      Context request, SiteView view, SiteStatus.Published published) {
    boolean served = view.site().servesSitemap();
    boolean one = published.files().size() == 1;
    String here = Downloads.publicFolder(request, view.site().id());
    Destination destination = view.site().job().destination();
    List<String> notLive = published.notLive();
    String advice =
        served
            ? "This server serves it to anyone."
            : destination != null
                ? "Each change is uploaded to " + destination.host() + "."
                : view.site().job().followUp().mayUpload()
                    ? "Each change is handed to the server's own upload command."
                    : "Put "
                        + (one ? "the file" : "the files")
                        + " on your site after each change"
                        + (view.site().settings() == null
                            ? "."
                            : ", or have that done with “Upload to” in the settings.");
    return Map.of(
        "file",
        one ? published.files().get(0) : Words.count(published.files().size(), "file"),
        "urls",
        published.urls().stream()
            .map(url -> served ? here + url.substring(url.lastIndexOf('/') + 1) : url)
            .toList(),
        "advice",
        advice,
        "live",
        notLive != null && notLive.isEmpty(),
        "unchecked",
        notLive == null && !served,
        "faults",
        served && Address.of(here, Setting.SITEMAP_URL).isPrivate()
            ? List.of(
                "No search engine can reach that address. Open this page at the server's public one.")
            : Stream.ofNullable(notLive)
                .flatMap(List::stream)
                .map(new Wording(view)::now)
                .toList());
  }

  /**
   * Crawls the whole origin instead of a section. If the section listed at most one page, the user
   * had probably pasted a page's URL, so the old entry is removed.
   */
  private void crawlWholeSite(Context request) {
    SiteView view = sites.of(request);
    SiteSettings section = Sites.settingsOf(view);
    SiteSettings whole =
        section
            .with("url", Address.of(section.url(), Setting.START).origin())
            .with(
                "publicUrl",
                section.publicUrl() == null
                    ? null
                    : Address.of(section.publicUrl(), Setting.PUBLIC_URL).origin())
            .with("serveSitemap", false)
            .with("sitemapUrl", null);
    SiteStatus.Published published = view.status().published();
    SiteView site =
        sites
            .find(whole)
            .orElseGet(() -> sites.save(view, whole, published != null && published.listed() <= 1));
    request.redirect(new SiteCard(site).path(), HttpStatus.SEE_OTHER);
  }
}
