package dev.sitewalk.server.web;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.RunResult;
import dev.sitewalk.options.Address;
import dev.sitewalk.report.Presenter;
import dev.sitewalk.result.Explanation;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.PageFilter;
import dev.sitewalk.result.PageLink;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Synopsis;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every URL of a site, searched and paged, and the page about one of them. */
record UrlPages(Layout layout) {
  private static final int STEPS_SHOWN = 100;

  void addTo(RoutesConfig routes) {
    routes.get(
        "/sites/{id}/urls",
        request ->
            layout.showResult(
                request, "URLs", "urls", (stored, presenter) -> list(request, presenter)));
    routes.get(
        "/sites/{id}/url",
        request ->
            layout.showResult(
                request, "URLs", "url", (stored, presenter) -> one(request, presenter)));
  }

  /** Reads the parameters {@code q} and {@code reason}. */
  static PageFilter filter(Context request) {
    String name = requireNonNullElse(request.queryParam("reason"), "");
    PageFilter filter =
        name.isEmpty()
            ? PageFilter.ALL
            : name.equals("listed")
                ? PageFilter.LISTED
                : Stream.of(Reason.values())
                    .filter(reason -> reason.toString().equals(name))
                    .map(reason -> PageFilter.leftOut(Set.of(reason)))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            new HttpResponseException(
                                400,
                                "reason must be listed, or one of "
                                    + List.of(Reason.values())
                                    + "."));
    return filter.withSearch(requireNonNullElse(request.queryParam("q"), ""));
  }

  /** Reads the parameter {@code u}, which may be a path. */
  static Explanation explain(Context request, RunResult result) {
    return explain(requireNonNullElse(request.queryParam("u"), "").strip(), result);
  }

  private static Explanation explain(String typed, RunResult result) {
    return result.explain(
        typed.startsWith("/") ? Address.of(result.site(), Setting.START).origin() + typed : typed);
  }

  private static Map<String, ?> list(Context request, Presenter presenter) {
    PageFilter filter = filter(request);
    List<PageDetails> pages = presenter.result().pages(filter);
    Pager pager = Pager.of(request, pages.size());
    String search = filter.search().strip();
    return Map.of(
        "q",
        search,
        "reasons",
        Stream.concat(
                Stream.of("listed"),
                presenter.result().leftOut().keySet().stream().map(Reason::toString))
            .map(name -> Map.of("name", name, "chosen", name.equals(request.queryParam("reason"))))
            .toList(),
        "rows",
        pager.of(pages).stream().map(page -> row(presenter, page)).toList(),
        "anyRows",
        !pages.isEmpty(),
        "pager",
        pager,
        "why",
        pages.isEmpty() ? whyMissing(presenter, search) : List.of(),
        "csv",
        presenter.downloads().apply("pages"));
  }

  static Map<String, @Nullable Object> row(Presenter presenter, PageDetails details) {
    Page page = details.page();
    Map<String, @Nullable Object> row = new HashMap<>();
    row.put("link", presenter.link(page.url(), page.title()));
    row.put("verdict", page.listed() ? "listed" : page.reason());
    row.put(
        "detail",
        details.detail() == null || page.reason() == Reason.OUT_OF_SCOPE
            ? null
            : presenter.words(details.detail()));
    row.put("status", page.status());
    row.put("depth", page.depth());
    return row;
  }

  /** Returns the page about a search that is an address, or none. */
  private static List<Map<String, ?>> whyMissing(Presenter presenter, String search) {
    try {
      return search.matches("(/|https?://|[\\w-]+\\.[\\w.:-]+/)\\S*")
          ? List.of(
              Map.of(
                  "href",
                  presenter.hrefs().apply(search),
                  "sentence",
                  verdict(presenter, explain(search, presenter.result()))))
          : List.of();
    } catch (InvalidSettingException noAddress) {
      return List.of();
    }
  }

  private static String verdict(Presenter presenter, Explanation explanation) {
    if (explanation instanceof Explanation.NeverMet never) {
      return "Not listed: no crawled page links to it."
          + (never.refusal() != null
              ? " Even with a link, it would not be fetched: "
                  + presenter.words(never.refusal().cause())
                  + "."
              : never.cutShort()
                  ? " A limit cut the crawl short, so it may lie behind a page that was not fetched."
                  : "");
    }
    PageDetails details = ((Explanation.Met) explanation).details();
    return (details.page().listed() ? "Listed" : "Not listed (" + details.page().reason() + ")")
        + (details.detail() == null ? "." : ": " + presenter.words(details.detail()) + ".");
  }

  private static Map<String, ?> one(Context request, Presenter presenter) {
    Explanation explanation = explain(request, presenter.result());
    if (explanation instanceof Explanation.NeverMet never) {
      return Map.of(
          "url",
          never.url(),
          "address",
          presenter.address(never.url()),
          "verdict",
          verdict(presenter, explanation),
          "stepsHeading",
          "Near matches",
          "steps",
          never.nearMatches().stream().map(presenter::link).toList(),
          "anySteps",
          !never.nearMatches().isEmpty());
    }
    Explanation.Met met = (Explanation.Met) explanation;
    Page page = met.details().page();

    List<PageLink> inlinks = presenter.result().linksTo(page.url());
    Pager pager = Pager.of(request, inlinks.size());
    Map<String, Object> scope = new HashMap<>();
    scope.put("url", page.url());
    scope.put("address", presenter.address(page.url()));
    scope.put("verdict", verdict(presenter, explanation));
    scope.put("facts", facts(presenter, met.details()));
    scope.put("anyFacts", page.status() != null);
    scope.put(
        "stepsHeading",
        page.depth() == null
            ? "Only a seed leads here"
            : "Shortest path, " + Words.count(page.depth(), "click"));
    scope.put(
        "steps",
        met.path().subList(Math.max(0, met.path().size() - STEPS_SHOWN), met.path().size()).stream()
            .map(step -> presenter.link(step.url(), step.title()))
            .toList());
    scope.put("anySteps", !met.path().isEmpty());
    scope.put(
        "inlinksHeading",
        inlinks.isEmpty()
            ? "No crawled page links to it"
            : "Linked from " + Words.count(inlinks.size(), "page"));
    scope.put(
        "inlinks",
        pager.of(inlinks).stream()
            .flatMap(link -> presenter.result().linksLike(link).stream())
            .map(
                link ->
                    Map.of(
                        "link",
                        presenter.link(link.source()),
                        "words",
                        link.text(),
                        "place",
                        link.place(),
                        "rel",
                        link.rel()))
            .toList());
    scope.put("pager", pager);
    return scope;
  }

  private static List<Map<String, String>> facts(Presenter presenter, PageDetails details) {
    Page page = details.page();
    Synopsis synopsis = details.synopsis();
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put("Status", page.status());
    facts.put("Title", page.title());
    facts.put("Heading", synopsis.heading());
    facts.put("Description", synopsis.description());
    facts.put(
        "Canonical", details.canonical() == null ? null : presenter.address(details.canonical()));
    facts.put("Words", synopsis.equals(Synopsis.NONE) ? null : Words.number(synopsis.words()));
    facts.put(
        "Response", details.responseTime() == null ? null : Words.duration(details.responseTime()));
    facts.put("lastmod", page.listed() ? details.describeLastmod() : null);
    facts.put("Edited", details.lastEdit() == null ? null : details.lastEdit().describe());
    return facts.entrySet().stream()
        .map(fact -> Map.of("key", fact.getKey(), "value", Objects.toString(fact.getValue(), "")))
        .filter(fact -> !"".equals(fact.get("value")))
        .toList();
  }
}
