package dev.sitewalk.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.page.OwnText;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.Reason;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Turns a finished walk's cuts into verdicts: which pages belong to which trap, and how to skip it.
 */
final class TrapVerdicts {
  private static final int MAX_STRIPPED = 12;
  private static final int PAGES_OF_AN_ENDLESS_TEXT = 50;

  private final TrapDetector detector;
  private final Verdicts verdicts;
  private final BitSet declared;
  private final Map<Family, Found> byGroup = new LinkedHashMap<>();
  private final IntColumn trapOf = new IntColumn();

  /** How many of a calendar's pages that only its like link to have each text. */
  private final Map<Long, Integer> calendarTexts = new HashMap<>();

  /** A trap while its pages are gathered. */
  private static final class Found {
    final int number;
    final TrapRule rule;
    final Set<String> places = new HashSet<>();
    final Set<String> parameters = new TreeSet<>();
    final Family firstFamily;
    int entrance;
    int urls;

    Found(int number, Family family) {
      this.number = number;
      this.rule = family.rule();
      this.firstFamily = family;
    }

    boolean covers(Family family, boolean endorsed) {
      return (rule.reach == TrapRule.Reach.FAMILY
              || (rule.reach == TrapRule.Reach.UNENDORSED && !endorsed))
          && places.contains(family.place())
          && (family.parameters().isEmpty()
              || !Collections.disjoint(parameters, family.parameters()));
    }
  }

  TrapVerdicts(TrapDetector detector, Verdicts verdicts, BitSet declared) {
    this.declared = declared;
    this.detector = detector;
    this.verdicts = verdicts;
  }

  List<Trap> markTraps() {
    // A cut counts only if some URL behind it was reached in no other way.
    verdicts
        .ids(Reason.TRAP)
        .map(detector::parent)
        .filter(detector.cuts::get)
        .forEach(this::markChain);
    List<Found> traps = List.copyOf(byGroup.values());
    if (!traps.isEmpty()) {
      verdicts
          .ids()
          .filter(id -> isInCalendar(id) && !detector.isEndorsed(id))
          .forEach(id -> calendarTexts.merge(ownText(id).hash(), 1, Integer::sum));
      verdicts
          .ids()
          .forEach(
              id -> {
                int trap =
                    verdicts.reason(id) == Reason.TRAP
                        ? trapAbove(detector.parent(id))
                        : verdicts.isListed(id) && !declared.get(id) && !isSpared(id)
                            ? trapAbove(id)
                            : 0;
                if (trap != 0) {
                  verdicts.setTrap(id, trap);
                  traps.get(trap - 1).urls++;
                }
              });
    }
    return traps.isEmpty() ? List.of() : describe(traps);
  }

  private boolean isSpared(int id) {
    Family family = detector.family(id);
    return isInCalendar(id)
        ? isEvent(id, requireNonNull(family))
        : family != null
            && family.rule().reach == TrapRule.Reach.UNENDORSED
            && detector.isEndorsed(id);
  }

  private boolean isInCalendar(int id) {
    Family family = detector.family(id);
    return family != null && family.rule().isCalendar();
  }

  /**
   * A calendar's first month links to its empty days, as a programme does to the evenings of a
   * weekly event. But those say something else than the calendar's endless pages, or more than a
   * caption. Each may lead to the next.
   */
  private boolean isEvent(int id, Family family) {
    OwnText own = ownText(id);
    if (calendarTexts.getOrDefault(own.hash(), 0) >= PAGES_OF_AN_ENDLESS_TEXT) {
      return detector.isEndorsed(id)
          && !own.brief()
          && !detector.store.url(detector.parent(id)).pathAndQuery().startsWith(family.place());
    }
    int parent = detector.parent(id);
    return detector.isEndorsed(id)
        || (isInCalendar(parent)
            && ownText(parent).hash() == own.hash()
            && isEvent(parent, family));
  }

  private OwnText ownText(int id) {
    return requireNonNull(detector.store.row(id).content()).facts().fingerprint().own();
  }

  private void markChain(int cut) {
    if (trapOf.get(cut) != 0) {
      return;
    }
    Family family = requireNonNull(detector.family(cut));
    Found trap =
        byGroup.computeIfAbsent(family.group(), group -> new Found(byGroup.size() + 1, family));
    List<Integer> chain = detector.chain(cut, family.rule().maxChain);
    for (int page : chain) {
      Family member = requireNonNull(detector.family(page));
      trapOf.set(page, trap.number);
      trap.places.add(member.place());
      trap.parameters.addAll(member.parameters());
    }
    int entrance = chain.isEmpty() ? cut : chain.get(chain.size() - 1);
    if (trap.entrance == 0 || verdicts.depth(entrance) < verdicts.depth(trap.entrance)) {
      trap.entrance = entrance;
    }
  }

  /** Returns the trap of the nearest marked page on the useless path that ends here, or 0. */
  private int trapAbove(int last) {
    int longest = TrapRule.PAGE_NUMBERS.maxChain;
    for (int page = last; longest-- > 0 && detector.isUseless(page); page = detector.parent(page)) {
      Family family = requireNonNull(detector.family(page));
      Found trap = byGroup.get(family.group());
      if (trapOf.get(page) != 0
          || (trap != null && trap.covers(family, detector.isEndorsed(page)))) {
        return trapOf.get(page) != 0 ? trapOf.get(page) : requireNonNull(trap).number;
      }
    }
    return 0;
  }

  private List<Trap> describe(List<Found> traps) {
    List<TrapAdvice> advice = traps.stream().map(this::advice).toList();
    TrapAdvice.check(advice, detector.store, verdicts);
    return traps.stream()
        .map(
            trap ->
                Trap.of(
                    trap.rule.title,
                    detector.store.url(trap.entrance).pathAndQuery(),
                    trap.urls,
                    advice.get(trap.number - 1).message()))
        .toList();
  }

  private TrapAdvice advice(Found trap) {
    PageUrl entrance = detector.store.url(trap.entrance);
    String place = trap.firstFamily.place();
    boolean idle =
        trap.rule == TrapRule.FRESH_ADDRESS
            && trap.parameters.size() <= MAX_STRIPPED
            && trap.parameters.stream().noneMatch(detector.repeatDetector::isMeaningful);
    List<String> strippable = idle ? List.copyOf(trap.parameters) : List.of();
    String only = entrance.pathAndQuery() + "$";
    List<String> patterns =
        switch (trap.rule) {
          case FILTERS -> List.of(place + "?*&", place + "?");
          case PATH_FILTERS -> List.of(place + "*/*/", place + "*/", place + "*,", place);
          case GROWING_PATH -> List.of(entrance.path(), place + "*/");
          case CALENDAR, ROTATION, RECURRING_FIGURES, ECHOES ->
              List.of(place.length() > 1 ? place : only);
          default -> List.of(only);
        };
    return new TrapAdvice(patterns, strippable);
  }
}
