package dev.sitewalk.report;

import dev.sitewalk.RunResult;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.PageFilter;
import dev.sitewalk.result.Reason;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The report's searchable table. A browser takes this many rows in its stride.
 *
 * @param root the path of the site
 * @param neverMet what is said of an address of the site that the table lacks
 * @param rows each as JSON
 */
public record UrlTable(
    String origin,
    String root,
    String neverMet,
    List<String> rows,
    List<Reason> reasons,
    @Nullable String cut,
    Download csv) {
  private static final int MAX_ROWS = 120_000;
  private static final int MAX_CHARACTERS = 24_000_000;

  /**
   * If there are too many, those left out of the sitemap come first, and links to other sites last.
   */
  static UrlTable of(Presenter presenter) {
    RunResult result = presenter.result();
    List<String> rows = new ArrayList<>();
    AtomicInteger characters = new AtomicInteger();
    Consumer<PageDetails> add =
        details -> {
          if (characters.get() < MAX_CHARACTERS) {
            rows.add(row(presenter, details));
            characters.addAndGet(rows.get(rows.size() - 1).length());
          }
        };
    int total = result.pages(PageFilter.ALL).size();
    if (total <= MAX_ROWS) {
      result.forEachPage(PageFilter.ALL, add);
    } else {
      EnumSet<Reason> outside = EnumSet.of(Reason.OUT_OF_SCOPE);
      List<PageDetails> leftOut = result.pages(PageFilter.leftOut(EnumSet.complementOf(outside)));
      int first = Math.min(leftOut.size(), MAX_ROWS / 2);
      Stream.of(
              leftOut.subList(0, first),
              result.pages(PageFilter.LISTED),
              leftOut.subList(first, leftOut.size()),
              result.pages(PageFilter.leftOut(outside)))
          .forEach(pages -> pages.stream().limit(MAX_ROWS - rows.size()).forEach(add));
    }
    return new UrlTable(
        presenter.origin(),
        presenter.address(result.site()),
        total > rows.size()
            ? "That address may be among those cut from this table."
            : "No crawled page links to that address."
                + (result.isCutShort()
                    ? " A limit cut the crawl short, so it may lie behind a page that was not fetched."
                    : ""),
        rows,
        List.copyOf(result.summary().leftOut().keySet()),
        total == rows.size() ? null : Words.count(total - rows.size(), "URL"),
        presenter.downloads().apply("pages"));
  }

  private static String row(Presenter presenter, PageDetails details) {
    Page page = details.page();
    return Templates.json(
        Arrays.asList(
            Words.cut(presenter.address(page.url()), 2100),
            page.listed() ? "listed" : String.valueOf(page.reason()),
            page.status(),
            page.depth(),
            page.title(),
            page.reason() == Reason.OUT_OF_SCOPE || details.detail() == null
                ? null
                : presenter.words(details.detail())));
  }
}
