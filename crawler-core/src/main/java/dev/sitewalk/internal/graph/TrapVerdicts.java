package dev.sitewalk.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.Reason;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.util.Collections;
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
  private final TrapDetector detector;
  private final Verdicts verdicts;
  private final Map<Family, Found> byGroup = new LinkedHashMap<>();
  private final IntColumn trapOf = new IntColumn();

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

    boolean covers(Family family) {
      return rule.coversFamily
          && places.contains(family.place())
          && (family.parameters().isEmpty()
              || !Collections.disjoint(parameters, family.parameters()));
    }
  }

  TrapVerdicts(TrapDetector detector, Verdicts verdicts) {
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
          .forEach(
              id -> {
                int trap =
                    verdicts.reason(id) == Reason.TRAP
                        ? trapAbove(detector.parent(id))
                        : verdicts.isListed(id) ? trapAbove(id) : 0;
                if (trap != 0) {
                  verdicts.setTrap(id, trap);
                  traps.get(trap - 1).urls++;
                }
              });
    }
    return traps.stream().map(this::describe).toList();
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
      if (trapOf.get(page) != 0 || (trap != null && trap.covers(family))) {
        return trapOf.get(page) != 0 ? trapOf.get(page) : requireNonNull(trap).number;
      }
    }
    return 0;
  }

  private Trap describe(Found trap) {
    PageUrl entrance = detector.store.url(trap.entrance);
    String place = trap.firstFamily.place();
    List<String> strippable =
        trap.parameters.stream()
            .filter(
                name ->
                    trap.rule == TrapRule.FILTERS || !detector.repeatDetector.isMeaningful(name))
            .limit(12)
            .toList();
    Message option;
    if (trap.rule == TrapRule.FILTERS) {
      option = setting(Setting.EXCLUDE, place + "?*&");
    } else if (!strippable.isEmpty()) {
      option =
          Message.join(
              " ", strippable.stream().map(name -> setting(Setting.STRIP_PARAM, name)).toList());
    } else if (trap.rule == TrapRule.CALENDAR && place.length() > 1) {
      option = setting(Setting.EXCLUDE, place);
    } else {
      option =
          setting(
              Setting.EXCLUDE,
              trap.rule == TrapRule.GROWING_PATH ? entrance.path() : entrance.pathAndQuery() + "$");
    }
    return Trap.of(
        trap.rule.title, entrance.pathAndQuery(), trap.urls, Message.of(option, " would skip it"));
  }

  /** Quotes a site's text for a shell, since the user will paste it into one. */
  private static Message setting(Setting setting, String value) {
    return Message.of(
        setting,
        " ",
        value.matches("\\w[\\w.-]*") ? value : "'" + value.replace("'", "'\\''") + "'");
  }
}
