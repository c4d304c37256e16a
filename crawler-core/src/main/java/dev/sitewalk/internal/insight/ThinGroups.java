package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.UrlPattern;
import dev.sitewalk.internal.url.UrlShape;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds big groups of thin pages among the listed ones, each with the patterns that match it and no
 * other listed page.
 */
public final class ThinGroups {
  private static final int BIG = 20;
  private static final int MAX_CANDIDATES = 10_000;
  private static final int TRIED = 20;
  private static final int SHOWN = 5;
  private static final Pattern DAY = Pattern.compile(".*/(?:19|20)\\d\\d/\\d\\d?/\\d\\d?(/?)");
  private static final Pattern PAGE_NUMBER = Pattern.compile(".*(/[^/\\d]+/)\\d+/?");

  /** A group as patterns describe it, while they are tried. */
  private static final class Group {
    final String what;
    final List<UrlPattern> patterns;
    final BitSet members = new BitSet();
    boolean matchesOthers;

    Group(String what, Stream<String> patterns) {
      this.what = what;
      this.patterns = patterns.map(UrlPattern::of).toList();
    }
  }

  private ThinGroups() {}

  public static List<Message> of(Listing listing) {
    Verdicts verdicts = listing.verdicts();
    BitSet thin = new BitSet();
    Map<String, Integer> candidates = new HashMap<>();
    listing
        .store()
        .forEachUrl(
            verdicts::isListed,
            (url, id) -> {
              // An archive repeats its posts, so it is thin however long it is.
              if (verdicts.has(id, Mark.THIN)
                  || (UrlShape.isPaginated(url) && url.path().contains("/page/"))
                  || DAY.matcher(url.path()).matches()) {
                thin.set(id);
                candidatesFor(url)
                    .filter(
                        each -> candidates.size() < MAX_CANDIDATES || candidates.containsKey(each))
                    .forEach(each -> candidates.merge(each, 1, Integer::sum));
              }
            });
    List<Group> groups =
        candidates.entrySet().stream()
            .filter(each -> each.getValue() >= BIG)
            .sorted(
                Map.Entry.<String, Integer>comparingByValue()
                    .reversed()
                    .thenComparing(Map.Entry.comparingByKey()))
            .limit(TRIED)
            .flatMap(each -> groupsOf(each.getKey()))
            .toList();
    if (groups.isEmpty()) {
      return List.of();
    }
    listing
        .store()
        .forEachUrl(
            verdicts::isListed,
            (url, id) -> {
              for (Group group : groups) {
                if (!group.matchesOthers && UrlPattern.firstMatch(group.patterns, url) != null) {
                  group.members.set(id);
                  group.matchesOthers = !thin.get(id) || verdicts.depth(id) == 0;
                }
              }
            });
    long listed = verdicts.listed().count();
    BitSet told = new BitSet();
    List<Message> lines = new ArrayList<>();
    for (Group group : groups) {
      int size = group.members.cardinality();
      // What makes up nearly all of a site is what the site is.
      if (!group.matchesOthers
          && size >= BIG
          && 10L * size < 9 * listed
          && !group.members.intersects(told)
          && lines.size() < SHOWN) {
        told.or(group.members);
        lines.add(
            Message.of(
                Words.number(size),
                " listed pages are ",
                group.what,
                ", such as ",
                listing.address(group.members.nextSetBit(0)),
                "; ",
                Message.join(
                    " ",
                    group.patterns.stream()
                        .map(pattern -> Message.setting(Setting.UNLIST, pattern.toString()))
                        .toList()),
                " leaves them out and still follows their links."));
      }
    }
    return lines;
  }

  /**
   * Returns patterns that match a URL, and may match the rest of its kind. A day's stands for those
   * that end in each digit.
   */
  private static Stream<String> candidatesFor(PageUrl url) {
    Matcher day = DAY.matcher(url.path());
    if (day.matches()) {
      return Stream.of("#" + day.group(1) + "$");
    }
    if (url.query() != null) {
      return Stream.of("/*?" + ParameterFilter.nameOf(url.parameters().get(0)) + "=");
    }
    Matcher number = PAGE_NUMBER.matcher(url.path());
    if (number.matches()) {
      return Stream.of("*" + number.group(1));
    }
    List<String> segments = UrlShape.segments(url);
    return segments.size() < 2
        ? Stream.empty()
        : Stream.of(
            "/" + segments.get(0) + "/",
            "*/" + segments.get(segments.size() - 2) + "/",
            "/*".repeat(segments.size()) + (url.path().endsWith("/") ? "/" : ""));
  }

  private static Stream<Group> groupsOf(String candidate) {
    if (!candidate.startsWith("#")) {
      return Stream.of(
          new Group(
              candidate.equals("*/page/")
                  ? "numbered archive pages"
                  : "thin, with little text of their own",
              Stream.of(candidate)));
    }
    String end = candidate.substring(1);
    return Stream.of(
        new Group(
            "archives of a day", IntStream.range(0, 10).mapToObj(digit -> "/*/*/*" + digit + end)),
        new Group(
            "archives of a day",
            IntStream.rangeClosed(1, 31)
                .mapToObj(date -> String.format(Locale.ROOT, "/*/*/%02d%s", date, end))));
  }
}
