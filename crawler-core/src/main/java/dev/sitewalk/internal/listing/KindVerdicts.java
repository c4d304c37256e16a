package dev.sitewalk.internal.listing;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Trap;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.kind.Outcomes;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.KnownViews;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.result.PageKind;
import dev.sitewalk.result.PageKind.Decision;
import dev.sitewalk.result.Reason;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Leaves out the URLs that add nothing, with the evidence, and counts each kind's URLs. */
public final class KindVerdicts {

  private final LinkGraphWalk walk;
  private final Outcomes outcomes;
  private final Verdicts verdicts;
  private final CrawlStore store;
  private final Scope scope;
  private final Map<Outcomes.Sampled, Integer> views = new LinkedHashMap<>();
  private final Map<Outcomes.Sampled, Integer> traps = new LinkedHashMap<>();

  /** Changes the verdicts of a walk. */
  public KindVerdicts(LinkGraphWalk walk, CrawlStore store, SiteRules rules) {
    this.walk = walk;
    this.outcomes = walk.outcomes();
    this.verdicts = walk.verdicts();
    this.store = store;
    this.scope = rules.scope();
    if (!rules.settings().isOn(CrawlSettings.Key.NO_TRAP_DETECTION)) {
      // In URL order, so that the numbers do not depend on the crawl's timing.
      store.forEachIdByUrl(this::apply);
    }
  }

  /** Returns the evidence of each trial that has left views out, in the order of their numbers. */
  public List<Message> views() {
    return views.keySet().stream().map(this::evidence).toList();
  }

  /** Returns the traps, in the order of their numbers. */
  public List<Trap> traps() {
    return traps.keySet().stream()
        .map(trap -> new Trap(store.url(trap.first()).pathAndQuery(), evidence(trap)))
        .toList();
  }

  /** Gives each URL of the site its kind's number, and returns the kinds in that order. */
  public List<PageKind> count() {
    Map<String, Tally> tallies = new LinkedHashMap<>();
    store.forEachIdByUrl(
        id -> {
          String pattern = outcomes.patternOf(id);
          if (!pattern.isEmpty() && verdicts.isMet(id)) {
            Tally tally = tallies.computeIfAbsent(pattern, key -> new Tally(tallies.size() + 1));
            tally.add(id);
            verdicts.setKind(id, tally.number);
          }
        });
    return tallies.entrySet().stream().map(each -> each.getValue().toKind(each.getKey())).toList();
  }

  private void apply(int id) {
    boolean setAside = walk.isSetAside(id);
    if (!setAside && (!verdicts.isListed(id) || verdicts.isStart(id))) {
      return;
    }
    verdicts.markIf(id, Mark.SPARE, setAside && walk.wasFetched(id));
    Outcomes.Outcome outcome = outcomes.of(id);
    if (outcome instanceof Outcomes.Locked) {
      verdicts.set(id, scope.keeps(store.url(id)) ? null : Reason.LOCKED);
    } else if (walk.isDeclared(id)) {
      return;
    } else if (outcome instanceof Outcomes.ViewOf view) {
      verdicts.setViewOf(id, view.original());
    } else if (outcome instanceof Outcomes.Sampled trial && trial.trap()) {
      verdicts.setTrap(id, traps.computeIfAbsent(trial, key -> traps.size() + 1));
    } else if (outcome instanceof Outcomes.Sampled trial) {
      verdicts.setView(id, views.computeIfAbsent(trial, key -> views.size() + 1));
    }
  }

  private Message evidence(Outcomes.Sampled trial) {
    PageUrl first = store.url(trial.first());
    String tool = trial.useless() == 0 ? KnownViews.parameterOf(first) : null;
    if (tool != null) {
      String name = ParameterFilter.nameOf(tool);
      String why = "its `" + Words.cut(name, 60) + "` makes it a tool of the page that links to it";
      return Message.of(
          why, " (", Message.setting(Setting.KEEP_PARAM, name), " lists such URLs anyway)");
    }
    String pattern = Words.cut(outcomes.patternOf(trial.first()), 300);
    return Message.of(
        "URLs like ",
        pattern,
        trial.trap() ? " lead to ever more of their kind, and " : " were sampled, and ",
        Words.number(trial.useless()),
        " in a row added nothing to other pages, such as ",
        trial.examples().stream().map(id -> Words.cut(address(id), 200)).collect(joining(", ")),
        trial.trap()
            ? ""
            : Message.of(" (", Message.setting(Setting.KEEP, pattern), " lists them anyway)"));
  }

  private String address(int id) {
    return scope.site().publicAddress(store.url(id));
  }

  private final class Tally {
    final int number;
    final Map<Decision, Integer> leftOut = new EnumMap<>(Decision.class);
    int example;
    int met;
    int fetched;
    int listed;

    Tally(int number) {
      this.number = number;
    }

    void add(int id) {
      Reason reason = verdicts.reason(id);
      example = met++ == 0 || (reason == null && listed == 0) ? id : example;
      fetched += walk.wasFetched(id) ? 1 : 0;
      if (reason == null) {
        listed++;
      } else {
        leftOut.merge(decisionFor(reason), 1, Integer::sum);
      }
    }

    private static Decision decisionFor(Reason reason) {
      return switch (reason) {
        case VIEW -> Decision.VIEW;
        case TRAP -> Decision.TRAP;
        case DUPLICATE -> Decision.DUPLICATE;
        default -> Decision.LEFT_OUT;
      };
    }

    /** Copies that lead on without end are a trap, though only the last is cut off as one. */
    PageKind toKind(String pattern) {
      Decision commonest =
          leftOut.keySet().stream().max(Comparator.comparing(leftOut::get)).orElse(Decision.LISTED);
      Decision why = leftOut.containsKey(Decision.TRAP) ? Decision.TRAP : commonest;
      Decision decision = Outcomes.decide(listed, met, why);
      return new PageKind(pattern, address(example), met, fetched, listed, decision);
    }
  }
}
