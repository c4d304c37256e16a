package dev.sitewalk.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.RunResult;
import dev.sitewalk.StoredSite;
import dev.sitewalk.report.Download;
import dev.sitewalk.report.Presenter;
import dev.sitewalk.report.Templates;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts a page's own template into the frame that all pages share. */
final class Layout {
  private static final List<Map.Entry<String, String>> TABS =
      List.of(
          Map.entry("Overview", ""),
          Map.entry("What to fix", "/problems"),
          Map.entry("Changes", "/changes"),
          Map.entry("URLs", "/urls"),
          Map.entry("Kinds", "/kinds"),
          Map.entry("Structure", "/structure"),
          Map.entry("Compare", "/compare"),
          Map.entry("Settings", "/settings"));

  private static final Set<String> TABS_OF_A_CRAWL =
      Set.of("What to fix", "Changes", "URLs", "Kinds", "Structure");

  private final Templates templates = new Templates("dev/sitewalk/server");
  private final Sites sites;
  private final Function<Setting, String> names;

  /** Makes what a page about a stored result shows. */
  interface Content {
    Map<String, ?> of(StoredSite stored, Presenter presenter);
  }

  Layout(Sites sites, Function<Setting, String> names) {
    this.sites = sites;
    this.names = names;
  }

  private String fill(String template, Map<String, ?> scope) throws IOException {
    StringWriter html = new StringWriter();
    templates.fill(template, scope, html);
    return html.toString();
  }

  /** Answers with a part of a page. */
  void showPart(Context request, String template, Map<String, ?> values) throws IOException {
    request.contentType("text/html; charset=utf-8").result(fill(template, values).getBytes(UTF_8));
  }

  void show(Context request, String heading, String template, Map<String, ?> values)
      throws IOException {
    Map<String, @Nullable Object> scope = new HashMap<>(values);
    scope.put("heading", heading);
    scope.put("signedIn", !template.equals("login"));
    scope.put("proof", SignIn.csrfTokenOf(request));
    scope.put("body", fill(template, scope));
    showPart(request, "layout", scope);
  }

  void show(Context request, SiteView view, String tab, String template, Map<String, ?> values)
      throws IOException {
    SiteCard site = new SiteCard(view);
    Map<String, @Nullable Object> scope = new HashMap<>(values);
    scope.put("site", site);
    scope.put("ofACrawl", TABS_OF_A_CRAWL.contains(tab));
    scope.put(
        "tabs",
        TABS.stream()
            .map(
                each ->
                    Map.of(
                        "tab",
                        each.getKey(),
                        "href",
                        site.path() + each.getValue(),
                        "current",
                        each.getKey().equals(tab)))
            .toList());
    show(request, tab, template, scope);
  }

  /** Shows a page that needs a finished crawl, or says that there is none. */
  void showResult(Context request, String tab, String template, Content content) throws Exception {
    SiteView view = sites.of(request);
    Optional<Map<String, ?>> values =
        sites.read(
            view, stored -> content.of(stored, presenter(view, Sites.resultOf(view, stored))));
    show(
        request,
        view,
        tab,
        values.isPresent() ? template : "message",
        values.orElse(Map.of("text", "There is nothing here until the first crawl has finished.")));
  }

  Presenter presenter(SiteView view, RunResult result) {
    String path = new SiteCard(view).path();
    return new Presenter(
        result,
        names,
        url -> path + "/url?u=" + URLEncoder.encode(url, UTF_8),
        new Wording(view)::now,
        name ->
            Download.at(
                Download.fileName(view.site().url(), name + ".csv"),
                "/api" + path + "/tables/" + name + ".csv"));
  }

  String words(Message message) {
    return Addresses.readable(message.format(names));
  }
}
