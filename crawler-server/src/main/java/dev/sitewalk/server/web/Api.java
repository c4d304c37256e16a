package dev.sitewalk.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.sitewalk.RunResult;
import dev.sitewalk.StoredSite;
import dev.sitewalk.report.Tables;
import dev.sitewalk.result.Explanation;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Run;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.Comparisons;
import dev.sitewalk.server.site.Json;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteSettings;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the pages do, as JSON. docs/serve.md describes it. */
record Api(Sites sites, Function<Setting, String> names) {
  private static final int MOST_AT_ONCE = 1000;

  /** Makes an answer from a stored result. */
  private interface Query {
    Object of(StoredSite stored, RunResult result);
  }

  void addTo(RoutesConfig routes) {
    routes.get(
        "/api/sites",
        request -> send(request, sites.scheduler().sites().stream().map(SiteJson::of).toList()));
    routes.post(
        "/api/sites",
        request -> {
          SiteView view = sites.add(settings(request));
          send(
              request.status(201).header("Location", "/api/sites/" + view.site().id()),
              SiteJson.of(view));
        });
    routes.get("/api/sites/{id}", request -> send(request, SiteJson.of(sites.of(request))));
    routes.put(
        "/api/sites/{id}",
        request -> {
          sites.scheduler().replace(sites.changed(sites.of(request), settings(request)));
          send(request, SiteJson.of(sites.of(request)));
        });
    routes.delete(
        "/api/sites/{id}",
        request -> {
          sites.remove(sites.of(request));
          request.status(204);
        });
    for (String action : Sites.ACTIONS) {
      routes.post(
          "/api/sites/{id}/" + action,
          request -> {
            sites.act(sites.of(request), action, request::queryParam);
            send(request.status(202), SiteJson.of(sites.of(request)));
          });
    }
    routes.post(
        "/api/sites/{id}/preview",
        request -> {
          Site changed = sites.changed(sites.of(request), settings(request));
          answer(
              request,
              (stored, result) ->
                  stretch(
                      request,
                      result.lostWith(changed.job().options()),
                      page -> page.page().url()));
        });
    routes.get(
        "/api/sites/{id}/runs",
        request ->
            send(
                request,
                sites
                    .read(
                        sites.of(request), stored -> stored.runs().stream().map(this::run).toList())
                    .orElse(List.of())));
    routes.get(
        "/api/sites/{id}/runs/{run}/changes",
        request ->
            answer(
                request,
                (stored, result) ->
                    stored
                        .changes(
                            Sites.number(request.pathParam("run"), "run", 0, Integer.MAX_VALUE))
                        .stream()
                        .map(
                            page ->
                                Map.of(
                                    "url",
                                    page.url(),
                                    "change",
                                    page.change().toString(),
                                    "title",
                                    page.title(),
                                    "cause",
                                    page.cause().format(names)))
                        .toList()));
    routes.get(
        "/api/sites/{id}/urls",
        request ->
            answer(
                request,
                (stored, result) ->
                    stretch(
                        request,
                        result.pages(UrlPages.filter(request)),
                        new Tables(result, names)::record)));
    routes.get(
        "/api/sites/{id}/url",
        request -> answer(request, (stored, result) -> explain(request, result)));
    routes.get(
        "/api/sites/{id}/comparison",
        request -> {
          Site site = sites.of(request).site();
          String json = sites.scheduler().withState(site, new Comparisons(site)::lastAsJson);
          if (json.isEmpty()) {
            throw new HttpResponseException(404, "This site has had no comparison yet.");
          }
          request.contentType("application/json").result(json.getBytes(UTF_8));
        });
  }

  static void send(Context request, Object value) {
    request.contentType("application/json").result(Json.write(value).getBytes(UTF_8));
  }

  static HttpResponseException notCrawled() {
    return new HttpResponseException(404, "No crawl of this site has finished yet.");
  }

  private void answer(Context request, Query query) throws Exception {
    SiteView view = sites.of(request);
    send(
        request,
        sites
            .read(view, stored -> query.of(stored, Sites.resultOf(view, stored)))
            .orElseThrow(Api::notCrawled));
  }

  private static SiteSettings settings(Context request) throws IOException {
    try {
      SiteSettings settings = Json.MAPPER.readValue(request.bodyAsBytes(), SiteSettings.class);
      if (settings != null) {
        return settings;
      }
    } catch (UnrecognizedPropertyException e) {
      throw new HttpResponseException(
          400,
          "\""
              + Words.cut(e.getPropertyName(), 50)
              + "\" cannot be set here. The settings are "
              + new TreeSet<>(e.getKnownPropertyIds().stream().map(String::valueOf).toList())
              + ".");
    } catch (JsonProcessingException e) {
      if (e.getCause() instanceof InvalidSettingException invalid) {
        throw invalid;
      }
      if (e instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()) {
        throw new HttpResponseException(
            400,
            "\"" + mapping.getPath().get(0).getFieldName() + "\" has a value of the wrong type.");
      }
    }
    throw new HttpResponseException(
        400, "The body must be a JSON object, such as {\"url\": \"https://example.com\"}.");
  }

  private static <T> Map<String, Object> stretch(
      Context request, List<T> all, Function<T, ?> item) {
    int size = Sites.number(request.queryParam("size"), "size", 100, MOST_AT_ONCE);
    long from =
        Math.min(
            all.size(),
            (Sites.number(request.queryParam("page"), "page", 1, Integer.MAX_VALUE) - 1L) * size);
    return Map.of(
        "total",
        all.size(),
        "items",
        all.subList((int) from, (int) Math.min(all.size(), from + size)).stream()
            .map(item)
            .toList());
  }

  private Map<String, @Nullable Object> run(Run run) {
    Map<String, @Nullable Object> json =
        new TreeMap<>(
            Map.of(
                "number",
                run.number(),
                "began",
                SiteJson.time(run.began()),
                "ended",
                SiteJson.time(run.ended()),
                "outcome",
                run.outcome().name().toLowerCase(Locale.ROOT),
                "listed",
                run.listed(),
                "failed",
                run.failed(),
                "added",
                run.added(),
                "changed",
                run.changed(),
                "removed",
                run.removed()));
    json.put("problem", run.problem() == null ? null : run.problem().format(names));
    return json;
  }

  private Map<String, Object> explain(Context request, RunResult result) {
    Explanation explanation = UrlPages.explain(request, result);
    if (explanation instanceof Explanation.Met met) {
      return Map.of(
          "met", true,
          "page", new Tables(result, names).record(met.details()),
          "path", met.path().stream().limit(MOST_AT_ONCE).map(Page::url).toList(),
          "inlinks",
              stretch(
                  request,
                  result.linksTo(met.details().page().url()),
                  link ->
                      Map.of(
                          "source",
                          link.source(),
                          "text",
                          link.text(),
                          "place",
                          link.place().area())));
    }
    return Map.of("met", false, "nearMatches", ((Explanation.NeverMet) explanation).nearMatches());
  }
}
