package dev.sitewalk.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.report.Presenter;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.PageKind;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.Progress;
import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.SiteSettings;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Words;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A site's kinds of page, and the choice to leave one out or keep it. */
record KindPages(Sites sites, Layout layout) {
  private static final int EXAMPLES = 10;

  /** The lists of patterns that a kind can be put in, by their names in JSON. */
  private static final Map<String, Function<SiteSettings, List<String>>> CHOICES =
      new TreeMap<>(
          Map.of(
              "unlist",
              SiteSettings::unlist,
              "exclude",
              SiteSettings::exclude,
              "keep",
              SiteSettings::keep));

  void addTo(RoutesConfig routes) {
    routes.get(
        "/sites/{id}/kinds",
        request -> {
          SiteView view = sites.of(request);
          layout.show(request, view, "Kinds", "kinds", table(request, view));
        });
    routes.get(
        "/sites/{id}/kinds/live",
        request -> {
          SiteView view = sites.of(request);
          layout.showPart(
              request.header("Sitewalk-Phase", new SiteCard(view).phase()),
              "kindrows",
              table(request, view));
        });
    routes.get("/sites/{id}/kind", this::show);
    routes.post("/sites/{id}/kind", this::choose);
  }

  private Map<String, Object> table(Context request, SiteView view) throws Exception {
    Progress progress = view.progress();
    boolean running = progress != null && progress.kind() != Request.Kind.COMPARE;
    List<PageKind> kinds =
        progress != null && running
            ? progress.kinds()
            : sites
                .read(view, stored -> Sites.resultOf(view, stored).kinds())
                .orElse(List.of())
                .stream()
                .sorted(Comparator.comparingInt(PageKind::met).reversed())
                .toList();
    Pager pager = Pager.of(request, kinds.size());
    return Map.of(
        "site",
        new SiteCard(view),
        "running",
        running,
        "any",
        !kinds.isEmpty(),
        "pager",
        pager,
        "rows",
        pager.of(kinds).stream().map(kind -> row(view, kind)).toList());
  }

  private static Map<String, Object> row(SiteView view, PageKind kind) {
    String pattern = patternOf(kind);
    String chosen = choiceFor(view, pattern);

    return Map.of(
        "pattern",
        Addresses.readable(kind.pattern()),
        "query",
        URLEncoder.encode(pattern, UTF_8),
        "example",
        Map.of(
            "href",
            kind.example(),
            "address",
            Addresses.readable(kind.example().replaceFirst("^\\w+://[^/]*", ""))),
        "met",
        Words.number(kind.met()),
        "fetched",
        Words.number(kind.fetched()),
        "listed",
        Words.number(kind.listed()),
        "decision",
        kind.decision(),
        "chosen",
        chosen,
        "action",
        !chosen.isEmpty()
            ? "Undo"
            : canBeKept(kind)
                ? (kind.listed() > 0 ? "Choose" : "Keep")
                : kind.fetched() > 0 ? "Leave out" : "");
  }

  /** Keeping overrules only what sitewalk has decided, and not what the site says. */
  private static boolean canBeKept(PageKind kind) {
    return kind.decision() != PageKind.Decision.LISTED
        && kind.decision() != PageKind.Decision.LEFT_OUT;
  }

  /**
   * Turns a kind's pattern, which matches whole URLs, into a setting's, which matches prefixes:
   * /about becomes /about$.
   */
  private static String patternOf(PageKind kind) {
    return kind.pattern() + (kind.pattern().endsWith("*") ? "" : "$");
  }

  /** Returns the list that has the pattern, or empty text. */
  private static String choiceFor(SiteView view, String pattern) {
    SiteSettings settings = view.site().settings();
    return CHOICES.entrySet().stream()
        .filter(list -> settings != null && list.getValue().apply(settings).contains(pattern))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse("");
  }

  private void show(Context request) throws Exception {
    SiteView view = sites.of(request);
    String pattern = requireNonNullElse(request.queryParam("pattern"), "");
    Map<String, Object> scope =
        new HashMap<>(
            Map.of(
                "pattern",
                pattern,
                "shown",
                Addresses.readable(pattern),
                "chosen",
                choiceFor(view, pattern),
                "canBeKept",
                true));
    sites.read(
        view,
        stored -> {
          Presenter presenter = layout.presenter(view, Sites.resultOf(view, stored));
          List<PageDetails> pages = presenter.result().pagesMatching(pattern);
          int shown = Math.min(EXAMPLES, pages.size());
          scope.put(
              "matches",
              "The pattern matches "
                  + Words.count(pages.size(), "URL")
                  + " of the last crawl"
                  + (shown < pages.size() ? ", such as these." : "."));
          scope.put(
              "rows",
              IntStream.range(0, shown)
                  .mapToObj(
                      i ->
                          UrlPages.row(
                              presenter, pages.get((int) ((long) i * pages.size() / shown))))
                  .toList());
          presenter.result().kinds().stream()
              .filter(kind -> patternOf(kind).equals(pattern))
              .findFirst()
              .ifPresent(
                  kind ->
                      scope.putAll(
                          Map.of(
                              "canBeKept",
                              canBeKept(kind),
                              "wider",
                              pages.size() > kind.met(),
                              "trap",
                              kind.decision() == PageKind.Decision.TRAP)));
          return scope;
        });
    if (view.site().settings() != null) {
      for (String list : List.of("unlist", "exclude")) {
        scope.put(
            list,
            Preview.of("This", sites, layout, view, sites.accept(withChoice(view, pattern, list))));
      }
    }
    layout.show(request, view, "Kinds", "kind", scope);
  }

  private void choose(Context request) {
    SiteView view = sites.of(request);
    SiteView saved =
        sites.save(
            view,
            withChoice(
                view,
                requireNonNullElse(request.formParam("pattern"), ""),
                requireNonNullElse(request.formParam("list"), "")),
            false);
    if (!saved.isBusy() && !saved.status().stopped()) {
      sites.scheduler().request(saved.site(), Request.CRAWL);
    }
    request.redirect(new SiteCard(view).path() + "/kinds", HttpStatus.SEE_OTHER);
  }

  /** Returns the settings with the pattern in that list, if it names one, and in no other. */
  private static SiteSettings withChoice(SiteView view, String pattern, String choice) {
    SiteSettings settings = Sites.settingsOf(view);
    for (Map.Entry<String, Function<SiteSettings, List<String>>> list : CHOICES.entrySet()) {
      List<String> patterns = new ArrayList<>(list.getValue().apply(settings));
      patterns.remove(pattern);
      if (list.getKey().equals(choice)) {
        patterns.add(pattern);
      }
      settings = settings.with(list.getKey(), patterns);
    }
    return settings;
  }
}
