package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.UrlShape;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which a page can add nothing to those before it, in the order in which they are
 * tried, and how much of each is put up with. A page is <em>useless</em> if it repeats others in
 * one of these ways and is not the first to link to a page that does not.
 */
enum TrapRule {
  /** An exact copy of a page, under another query or with another id in its path. */
  FRESH_ADDRESS("the same pages under ever new parameters or ids", 3, 200, Reach.FAMILY) {
    @Override
    @Nullable Family match(Sighting page) {
      PageUrl url = page.url();
      for (PageUrl original : page.originals()) {
        if (url.query() != null && url.path().equals(original.path())) {
          return new Family(this, "", differingNames(url, original));
        }
        if (!url.path().equals(original.path()) && withoutIds(url).equals(withoutIds(original))) {
          return new Family(this, "", names(Stream.of(url.path().split(";", -1)).skip(1)));
        }
      }
      return null;
    }
  },

  /** An exact copy of a page whose path it extends, or whose segments it repeats. */
  GROWING_PATH("a path that grows without end", 3, 200, Reach.FAMILY) {
    @Override
    @Nullable Family match(Sighting page) {
      List<String> segments = segments(page.url());
      boolean grows =
          !page.originals().isEmpty()
              && segments.size() > segments(page.parent()).size()
              && (Set.copyOf(segments).size() < segments.size()
                  || page.originals().stream()
                      .anyMatch(
                          original ->
                              page.url().path().startsWith(original.directory())
                                  && segments.size() > segments(original).size()));
      return grows ? new Family(this, page.originals().get(0).directory(), Set.of()) : null;
    }
  },

  /** Filter values, combined in the query, that show only what other combinations show. */
  FILTERS("sort and filter combinations", 100, 500, Reach.FAMILY) {
    @Override
    @Nullable Family match(Sighting page) {
      PageUrl url = page.url();
      PageUrl from = page.parent();
      boolean underFilters = page.parentFamily() != null && page.parentFamily().rule() == this;
      // Two values are a combination only if the link added one, and no step to the next number is.
      boolean combines =
          url.queryValues() > from.queryValues()
              ? url.queryValues() > 2 || (url.path().equals(from.path()) && from.query() != null)
              : url.queryValues() > 2 && (underFilters || !isStep(from, url));
      return combines && page.hasNoOwnText()
          ? new Family(this, url.path(), names(url.parameters().stream()))
          : null;
    }
  },

  /** The same, in the path. */
  PATH_FILTERS("filter combinations in the path", 100, 200, Reach.FAMILY) {
    @Override
    @Nullable Family match(Sighting page) {
      Family above = page.parentFamily();
      if (above != null && above.rule() == this && page.url().path().startsWith(above.place())) {
        return page.hasNoOwnText()
                && (page.combination() || page.isNextInSeries() || page.url().query() != null)
            ? above
            : null;
      }
      return page.hasNoOwnText() && page.combination()
          ? new Family(this, topFolder(page.url()), Set.of())
          : null;
    }
  },

  /** An exact copy of an unrelated page. Real catalogues can look like this. */
  LOOKALIKE("an endless run of identical pages", 100, 5000, Reach.CHAIN) {
    @Override
    @Nullable Family match(Sighting page) {
      return page.copyOf() != null && page.repeatsOwnText() && !page.newItems()
          ? new Family(this, topFolder(page.url()), Set.of())
          : null;
    }
  },

  /** The same as an earlier page but for its dates. */
  CALENDAR("an endless calendar", 100, 500, Reach.FAMILY) {
    @Override
    @Nullable Family match(Sighting page) {
      return page.byChance() ? null : calendar(this, page);
    }
  },

  /** The same, but with a text that comes round after weeks, as a canteen's menu may for years. */
  ROTATION("an endless calendar", 750, 750, Reach.FAMILY) {
    @Override
    @Nullable Family match(Sighting page) {
      return page.own().figures() ? null : calendar(this, page);
    }
  },

  /** The same, but with figures that recur, as a real record has for years on end. */
  RECURRING_FIGURES("an endless calendar", 5000, 5000, Reach.FAMILY) {
    @Override
    @Nullable Family match(Sighting page) {
      return calendar(this, page);
    }
  },

  /** A page past a list's last, which has nothing but its number. */
  EMPTY_PAGES("pagination that never ends", 50, Integer.MAX_VALUE, Reach.CHAIN) {
    @Override
    @Nullable Family match(Sighting page) {
      return page.isNextInSeries()
              && page.repeatsOwnText()
              && !page.newItems()
              && (page.seriesHadText() || UrlShape.isPaginated(page.url()))
          ? new Family(this, series(page.url()), Set.of())
          : null;
    }
  },

  /** The same as the page before it but for numbers. So can a real book be, for a long time. */
  PAGE_NUMBERS("a numbered series that never ends", 5000, Integer.MAX_VALUE, Reach.CHAIN) {
    @Override
    @Nullable Family match(Sighting page) {
      boolean same =
          page.repeatsOwnText()
              || (page.sameAsParentButForNumbers() && UrlShape.isPaginated(page.url()));
      return page.isNextInSeries() && same && !page.newItems()
          ? new Family(this, series(page.url()), Set.of())
          : null;
    }
  },

  /**
   * One of a kind of page that leads to more of its kind, and only echoes its address and lists
   * known pages.
   */
  ECHOES(
      "pages that only lead to more of their kind, as related searches do",
      100,
      300,
      Reach.UNENDORSED) {
    @Override
    @Nullable Family match(Sighting page) {
      boolean kin =
          !page.isNextInSeries()
              && (UrlShape.kind(page.url()).equals(UrlShape.kind(page.parent()))
                  || (page.url().path().startsWith(page.parent().path())
                      && page.parentFamily() != null));
      return kin
              && !page.newValues()
              && (page.repeatsOwnText() || (page.knownBlocks() && page.own().listLike()))
          ? new Family(
              this,
              page.url().query() != null ? page.url().path() + "?" : topFolder(page.url()),
              Set.of())
          : null;
    }
  };

  /** Which of a family's useless pages one cut takes off the list. */
  enum Reach {
    /** Only the chain that was cut, and what is under it. */
    CHAIN,
    /** Those that no new page links to. */
    UNENDORSED,
    FAMILY
  }

  private static final Pattern ID_IN_PATH =
      Pattern.compile(
          ";[^/;=]++=[^/;]*+|(?<![\\w-])(?=[\\w-]*\\d)(?=[\\w-]*[a-zA-Z])(?:[a-zA-Z\\d]{12,}+|[\\da-fA-F-]{36})(?![\\w-])");
  private static final Pattern NUMBER = Pattern.compile("(?<==)\\d{1,18}");

  final String title;

  /** A chain of this many useless pages is cut. */
  final int maxChain;

  /** Their links are no longer tried once this many in a row have led to nothing new. */
  final int maxUnproductive;

  final Reach reach;

  TrapRule(String title, int maxChain, int maxUnproductive, Reach reach) {
    this.title = title;
    this.maxChain = maxChain;
    this.maxUnproductive = maxUnproductive;
    this.reach = reach;
  }

  /** Returns the family of pages that this one repeats by this rule, or null. */
  abstract @Nullable Family match(Sighting page);

  boolean isCalendar() {
    return this == CALENDAR || this == ROTATION || this == RECURRING_FIGURES;
  }

  /** Returns the family by the first rule that matches, or null if the page is new. */
  static @Nullable Family firstMatch(Sighting page) {
    return Stream.of(values())
        .map(rule -> rule.match(page))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  static Set<String> differingNames(PageUrl one, PageUrl other) {
    List<String> mine = one.parameters();
    List<String> theirs = other.parameters();
    return names(
        Stream.concat(
            mine.stream().filter(pair -> !theirs.contains(pair)),
            theirs.stream().filter(pair -> !mine.contains(pair))));
  }

  private static @Nullable Family calendar(TrapRule rule, Sighting page) {
    PageUrl earlier = page.sameOwnTextAs();
    return earlier != null
            && page.otherDates()
            && !(page.newValues() && page.own().spansYears())
            && !page.newItems()
            && UrlShape.numberless(page.url()).indexOf('#') >= 0
        ? new Family(rule, undatedPrefix(page.url(), earlier), Set.of())
        : null;
  }

  private static Set<String> names(Stream<String> pairs) {
    return pairs
        .filter(pair -> pair.indexOf('=') > 0)
        .map(ParameterFilter::nameOf)
        .collect(Collectors.toSet());
  }

  private static boolean isStep(PageUrl one, PageUrl other) {
    return isNext(one.toString(), other.toString()) || isNext(other.toString(), one.toString());
  }

  private static boolean isNext(String from, String to) {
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

  /** Returns what two URLs begin with, less any part of a date. */
  private static String undatedPrefix(PageUrl one, PageUrl other) {
    String text = one.pathAndQuery();
    String shared = UrlShape.commonPrefix(text, other.pathAndQuery());
    // The first page of a calendar often has no date in its URL; the advice must spare it.
    String prefix =
        shared.equals(other.pathAndQuery())
            ? shared + text.substring(shared.length()).replaceFirst("\\d.*", "")
            : shared;
    return prefix.replaceFirst("\\d[\\d/_.-]*+$", "");
  }

  private static String series(PageUrl url) {
    return url.pathAndQuery().replaceFirst("\\d+\\D*$", "");
  }

  private static String topFolder(PageUrl url) {
    return url.path().replaceFirst("^(/[^/]*/|/).*", "$1");
  }

  private static String withoutIds(PageUrl url) {
    return ID_IN_PATH.matcher(url.path()).replaceAll("");
  }

  private static List<String> segments(PageUrl url) {
    return Stream.of(url.path().split("/", -1)).skip(1).toList();
  }
}
