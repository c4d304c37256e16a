package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.KnownViews;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.UrlShape;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the {@link Trial} that samples each URL, and keeps the URLs that are set aside. */
final class Trials {
  /** Past so many, the URLs that would need a new trial share one for each type. */
  private static final int MAX_TRIALS = 20_000;

  private final UrlPatterns patterns;
  private final Map<String, Trial> byName = new HashMap<>();
  private final List<Trial> byNumber = new ArrayList<>();
  private final IntColumn numbers = new IntColumn();
  private final BitSet setAside = new BitSet();
  private final Set<Trial> withWaiting = new LinkedHashSet<>();

  Trials(UrlPatterns patterns) {
    this.patterns = patterns;
  }

  /**
   * Returns the trial for a URL.
   *
   * @param before what the page that links to it has turned out to be
   * @param afterUseful whether that page adds something, or is a useful list with no filter
   * @param inContent whether a page's content links to it, and not only menus
   */
  Trial choose(
      LinkedUrl next, UrlParts from, Judgement before, boolean afterUseful, boolean inContent) {
    UrlParts url = next.url();
    String tool = KnownViews.toolOf(from.url(), url.url());
    if (tool != null) {
      return named(Trial.Type.TOOL, patterns.ofParameter(tool));
    }
    if (!next.vouched() && next.step() && !afterUseful && !before.isMixed()) {
      // Page numbers get the short trial, since nothing follows an empty ?page=9. Other series,
      // such as months, may have gaps.
      return named(
          next.isPaginated() ? Trial.Type.PARAMETER : Trial.Type.SERIES,
          url.hasPathOf(from)
              ? placeOf(url) + "? next " + ParameterFilter.nameOf(url.parameterBeyond(from))
              : UrlShape.withoutIds(url.url().pathAndQuery()));
    }
    // One trial for each parameter spares sampling each mix of sorts and filters by itself.
    if (url.variesQueryOf(from)) {
      String place = placeOf(url) + "?";
      String pair = url.parameterBeyond(from);
      return afterUseful || from.parameters().isEmpty()
          ? named(Trial.Type.PARAMETER, place + patterns.ofParameter(pair))
          : named(
              Trial.Type.COMBINATION,
              before.isMixed() ? place : place + ParameterFilter.nameOf(pair));
    }
    String section = url.segments().get(0);
    boolean inSection = section.equals(from.segments().get(0));
    return !next.vouched() && !next.isInSeries() && inSection && patterns.isCombination(url)
        ? named(Trial.Type.COMBINATION, section)
        : named(Trial.Type.KIND, next.kind().pattern + (inContent ? "" : " in menus"));
  }

  void assign(int id, Trial trial) {
    numbers.set(id, trial.number);
  }

  /** Returns null for a URL that was not sampled, such as a seed. */
  @Nullable Trial of(int id) {
    return numbers.get(id) == 0 ? null : byNumber.get(numbers.get(id) - 1);
  }

  void setAside(LinkedUrl url, Trial trial) {
    setAside.set(url.id());
    trial.setAside(url.id(), numbers.get(url.parent()) == trial.number);
    withWaiting.add(trial);
  }

  boolean isSetAside(int id) {
    return setAside.get(id);
  }

  /** Takes a URL out of its trial, if it is set aside. */
  void withdraw(int id) {
    if (setAside.get(id)) {
      setAside.clear(id);
      numbers.set(id, 0);
    }
  }

  /** Hears that a trial may have opened again. */
  void wake(Trial trial) {
    if (!trial.waiting.isEmpty()) {
      withWaiting.add(trial);
    }
  }

  /**
   * Begins as many of the URLs that were set aside as their trials now have room for. Combinations
   * come last, so that a list's plain pages are the first way to its items.
   */
  List<Integer> release() {
    withWaiting.removeIf(trial -> trial.isClosed() || trial.waiting.isEmpty());
    List<Integer> ids = new ArrayList<>();
    withWaiting.stream()
        .filter(trial -> trial.type != Trial.Type.COMBINATION)
        .forEach(trial -> release(trial, ids));
    if (ids.isEmpty()) {
      withWaiting.forEach(trial -> release(trial, ids));
    }
    return ids;
  }

  private void release(Trial trial, List<Integer> ids) {
    while (!trial.waiting.isEmpty() && trial.room() > 0) {
      int id = trial.waiting.removeFirst();
      if (setAside.get(id) && numbers.get(id) == trial.number) {
        setAside.clear(id);
        trial.begin();
        ids.add(id);
      }
    }
  }

  /** The same parameter plays the same part on all pages that lie as deep in one section. */
  private String placeOf(UrlParts url) {
    List<String> segments = url.segments();
    int last = segments.size() - 1;
    boolean named = last == 0 || UrlPatterns.isScript(segments.get(last));
    return (url.namedSegments().size() > 1 ? segments.get(0) : "")
        + "/".repeat(segments.size())
        + (named ? patterns.ofSegment(url.tokens().get(last)) : "");
  }

  private Trial named(Trial.Type type, String name) {
    String key = type.name().concat(name);
    return byName.computeIfAbsent(
        byNumber.size() < MAX_TRIALS || byName.containsKey(key) ? key : type.name(),
        unused -> {
          byNumber.add(new Trial(byNumber.size() + 1, type));
          return byNumber.get(byNumber.size() - 1);
        });
  }
}
