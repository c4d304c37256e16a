package dev.sitewalk.cli.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sitewalk.RunResult;
import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.PageFilter;
import dev.sitewalk.result.Reason;
import dev.sitewalk.text.Words;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The rows of the report's searchable table, as JSON. A browser takes this many in its stride. */
final class UrlTable {
  private static final int MAX_ROWS = 120_000;
  private static final int MAX_CHARACTERS = 24_000_000;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<String> rows = new ArrayList<>();
  private final String origin;
  private final long total;
  private int characters;

  /**
   * If there are too many, those left out of the sitemap come first, and links to other sites last.
   */
  UrlTable(RunResult result, String origin) {
    this.origin = origin;
    this.total = result.pages(PageFilter.ALL).size();
    if (total <= MAX_ROWS) {
      result.forEachPage(PageFilter.ALL, this::add);
      return;
    }
    Set<Reason> outside = Set.of(Reason.OUT_OF_SCOPE);
    List<PageDetails> leftOut =
        result.pages(PageFilter.leftOut(EnumSet.complementOf(EnumSet.copyOf(outside))));
    int first = Math.min(leftOut.size(), MAX_ROWS / 2);
    for (List<PageDetails> pages :
        List.of(
            leftOut.subList(0, first),
            result.pages(PageFilter.LISTED),
            leftOut.subList(first, leftOut.size()),
            result.pages(PageFilter.leftOut(outside)))) {
      pages.stream().limit(MAX_ROWS - rows.size()).forEach(this::add);
    }
  }

  private void add(PageDetails details) {
    if (characters < MAX_CHARACTERS) {
      Page page = details.page();
      String detail =
          page.reason() == Reason.OUT_OF_SCOPE || details.detail() == null
              ? null
              : OptionNames.format(details.detail());
      String json =
          json(
              Arrays.asList(
                  Words.cut(shortened(page.url(), origin), 2100),
                  page.listed() ? "listed" : String.valueOf(page.reason()),
                  page.status(),
                  page.depth(),
                  page.title(),
                  detail));
      rows.add(json);
      characters += json.length();
    }
  }

  List<String> rows() {
    return rows;
  }

  long cut() {
    return total - rows.size();
  }

  static String shortened(String url, String origin) {
    return url.startsWith(origin + "/") ? url.substring(origin.length()) : url;
  }

  /** Returns JSON that is safe inside a script element, which only {@code <} can end. */
  static String json(Object value) {
    try {
      return JSON.writeValueAsString(value).replace("<", "\\u003c");
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
