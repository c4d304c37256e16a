package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.page.Fingerprint;
import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a page is new, or by which {@link TrapRule} it repeats the pages shown before it.
 */
final class RepeatDetector {
  private static final Pattern ID_IN_PATH =
      Pattern.compile(
          ";[^/;=]++=[^/;]*+|(?<![\\w-])(?=[\\w-]*\\d)(?=[\\w-]*[a-zA-Z])(?:[a-zA-Z\\d]{12,}+|[\\da-fA-F-]{36})(?![\\w-])");
  private static final Pattern PAGINATED =
      Pattern.compile("(?i)[/?&](?:page[a-z_]{0,8}|pg|p(?==)|offset|start|skip|from)[=/-]?\\d");

  private static final Pattern NUMBER = Pattern.compile("(?<==)\\d{1,18}");
  private static final int SERIES_LENGTH = 500;
  private static final int MAX_SERIES = 10_000;

  private final CrawlStore store;
  private final Map<Long, Integer> variants = new HashMap<>();
  private final RecentHashes seen = new RecentHashes();
  private final IntColumn copies = new IntColumn();
  private final Set<String> meaningful = new HashSet<>();

  RepeatDetector(CrawlStore store) {
    this.store = store;
  }

  /** Returns the family of pages that this one repeats, or null if it is new. */
  @Nullable Family of(int id, PageUrl url, Fingerprint print, int parent) {
    int sameText = seen.putIfAbsent(print.text(), id);
    int sameUndated =
        print.undated() == print.text() ? sameText : seen.putIfAbsent(print.undated(), id);
    boolean nothingButKnownBlocks = !print.blocks().isEmpty();
    for (int block : print.blocks()) {
      nothingButKnownBlocks &= seen.putIfAbsent(block, id) != 0;
    }
    boolean nextNumber = isNextNumber(id, url, print, parent);
    boolean numberedSeries = isNumberedSeries(id, print, sameUndated == 0);

    if (sameText != 0) {
      copies.set(id, sameUndated != 0 ? sameText : 0);
      seen.putIfAbsent(Hashes.mix(print.text(), id), id);
      Family echo = echoOf(url, sameText, parent, seen.contains(Hashes.mix(print.text(), parent)));
      if (echo != null || sameUndated != 0) {
        return echo != null
            ? echo
            : new Family(
                TrapRule.LOOKALIKE, url.path().replaceFirst("^(/[^/]*/|/).*", "$1"), Set.of());
      }
    }
    if (sameUndated != 0 && !numberedSeries) {
      return new Family(TrapRule.CALENDAR, sharedPrefix(url, store.url(sameUndated)), Set.of());
    }
    if (nothingButKnownBlocks && parent != 0 && combinesFilters(url, store.url(parent))) {
      return new Family(TrapRule.FILTERS, url.path(), names(url.parameters()));
    }
    if (nextNumber) {
      return new Family(TrapRule.PAGE_NUMBERS, url.path().replaceFirst("\\d+\\D*$", ""), Set.of());
    }
    noteMeaningfulParameter(url, parent);
    return null;
  }

  /** Returns the earlier page that has the very same title, text and images, or 0. */
  int copyOf(int id) {
    return copies.get(id);
  }

  /**
   * Returns whether changing this parameter alone has led to a new page, so that stripping it would
   * lose pages.
   */
  boolean isMeaningful(String parameter) {
    return meaningful.contains(parameter);
  }

  /**
   * Chapter 1999 is no year: it has many siblings that differ from it, and from each other, in
   * other numbers.
   */
  private boolean isNumberedSeries(int id, Fingerprint print, boolean newVariant) {
    if (seen.putIfAbsent(~print.numberless(), id) == 0
        || (variants.size() >= MAX_SERIES && !variants.containsKey(print.numberless()))) {
      return false;
    }
    return variants.merge(print.numberless(), newVariant ? 1 : 0, Integer::sum) >= SERIES_LENGTH;
  }

  /** Two values are a combination only if the link added one, and no step to the next number is. */
  private static boolean combinesFilters(PageUrl url, PageUrl from) {
    if (url.queryValues() > from.queryValues()) {
      return url.queryValues() > 2 || (url.path().equals(from.path()) && from.query() != null);
    }
    return url.queryValues() > 2
        && !isStep(from.toString(), url.toString())
        && !isStep(url.toString(), from.toString());
  }

  private static boolean isStep(String from, String to) {
    return NUMBER
        .matcher(from)
        .results()
        .anyMatch(
            number ->
                to.equals(
                    from.substring(0, number.start())
                        + (Long.parseLong(number.group()) + 1)
                        + from.substring(number.end())));
  }

  private boolean isNextNumber(int id, PageUrl url, Fingerprint print, int parent) {
    if (!PAGINATED.matcher(url.pathAndQuery()).find()) {
      return false;
    }
    seen.putIfAbsent(Hashes.mix(~print.numberless(), id), id);
    return seen.contains(Hashes.mix(~print.numberless(), parent));
  }

  /**
   * Returns the family of an exact copy whose URL only varies its original's, or null if the URL is
   * unrelated.
   */
  private @Nullable Family echoOf(PageUrl url, int first, int parent, boolean parentIsCopy) {
    if (parent == 0) {
      return null;
    }
    PageUrl from = store.url(parent);
    List<PageUrl> originals =
        parentIsCopy ? List.of(store.url(first), from) : List.of(store.url(first));
    for (PageUrl original : originals) {
      if (url.query() != null && url.path().equals(original.path())) {
        return new Family(TrapRule.FRESH_ADDRESS, "", differingNames(url, original));
      }
      if (!url.path().equals(original.path()) && withoutIds(url).equals(withoutIds(original))) {
        Set<String> named = names(Stream.of(url.path().split(";", -1)).skip(1).toList());
        return new Family(TrapRule.FRESH_ADDRESS, "", named);
      }
    }
    if (segments(url).size() <= segments(from).size()) {
      return null;
    }
    boolean extension =
        originals.stream()
            .anyMatch(
                original ->
                    url.path().startsWith(original.directory())
                        && segments(url).size() > segments(original).size());
    boolean repeats = Set.copyOf(segments(url)).size() < segments(url).size();
    return extension || repeats
        ? new Family(TrapRule.GROWING_PATH, originals.get(0).directory(), Set.of())
        : null;
  }

  private void noteMeaningfulParameter(PageUrl url, int parent) {
    if (url.query() != null && parent != 0 && meaningful.size() < 1000) {
      PageUrl from = store.url(parent);
      Set<String> names = differingNames(url, from);
      if (names.size() == 1 && from.path().equals(url.path())) {
        meaningful.addAll(names);
      }
    }
  }

  /** Returns what two URLs begin with, less any part of a date. */
  private static String sharedPrefix(PageUrl one, PageUrl other) {
    String text = one.pathAndQuery();
    int length = Arrays.mismatch(text.toCharArray(), other.pathAndQuery().toCharArray());
    String shared = length < 0 ? text : text.substring(0, length);
    // The first page of a calendar often has no date in its URL; the advice must spare it.
    String prefix =
        length == other.pathAndQuery().length()
            ? shared + text.substring(length).replaceFirst("\\d.*", "")
            : shared;
    return prefix.replaceFirst("\\d[\\d/_.-]*+$", "");
  }

  private static Set<String> differingNames(PageUrl one, PageUrl other) {
    List<String> mine = one.parameters();
    List<String> theirs = other.parameters();
    return names(
        Stream.concat(
                mine.stream().filter(pair -> !theirs.contains(pair)),
                theirs.stream().filter(pair -> !mine.contains(pair)))
            .toList());
  }

  private static Set<String> names(List<String> pairs) {
    return pairs.stream()
        .filter(pair -> pair.indexOf('=') > 0)
        .map(ParameterFilter::nameOf)
        .collect(Collectors.toSet());
  }

  private static String withoutIds(PageUrl url) {
    return ID_IN_PATH.matcher(url.path()).replaceAll("");
  }

  private static List<String> segments(PageUrl url) {
    return Stream.of(url.path().split("/", -1)).skip(1).toList();
  }
}
