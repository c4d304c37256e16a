package dev.sitewalk.cli.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Reason;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** The rows of the report's searchable table, as JSON. A browser takes this many in its stride. */
final class UrlTable {
  private static final int MAX_ROWS = 120_000;
  private static final int MAX_CHARACTERS = 24_000_000;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<String> rows = new ArrayList<>();
  private final long total;
  private int characters;

  /**
   * If there are too many, those left out of the sitemap come first, and links to other sites last.
   */
  UrlTable(Listing listing, String origin) {
    Verdicts verdicts = listing.verdicts();
    total = verdicts.ids().count();
    BitSet chosen = new BitSet();
    IntPredicate outside = id -> verdicts.reason(id) == Reason.OUT_OF_SCOPE;
    IntPredicate leftOut = id -> !verdicts.isListed(id) && !outside.test(id);
    verdicts.ids().filter(leftOut).limit(MAX_ROWS / 2).forEach(chosen::set);
    for (IntPredicate next : List.<IntPredicate>of(verdicts::isListed, leftOut, outside)) {
      verdicts
          .ids()
          .filter(id -> next.test(id) && !chosen.get(id))
          .limit(MAX_ROWS - chosen.cardinality())
          .forEach(chosen::set);
    }
    listing
        .store()
        .forEachByUrl(
            id -> chosen.get(id) && characters < MAX_CHARACTERS,
            row -> {
              Page page = listing.page(row);
              String detail = page.reason() == Reason.OUT_OF_SCOPE ? null : page.detail();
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
            });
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
