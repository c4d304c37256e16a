package dev.sitewalk.internal.visit;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.model.Difference;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.model.Parts;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.Content;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Loads a page again if it seems changed, to find what differs on every load. A place in the site's
 * markup that samples show to be steady is soon believed. Safe for many threads.
 */
public final class SecondLoads {
  private static final int SAMPLES_OF_A_PLACE = 4;

  /**
   * After so many samples with nothing that varies, only a place that keeps coming up gets another.
   */
  private static final int SAMPLES_OF_A_STEADY_SITE = 10;

  /** A pick from a few may be the same several times in a row. */
  private static final int MAX_LOADS = 8;

  private static final int MAX_PLACES = 50_000;

  private final Map<Integer, Place> places = new HashMap<>();
  private final BitSet listed;
  private int samples;
  private boolean anyVaries;

  /** On how many pages a place has seemed changed, and whether it has varied. */
  private static final class Place {
    int changed;
    boolean varied;
  }

  /** Only the dates of the pages that the last run {@code listed} are worth a request. */
  SecondLoads(BitSet listed) {
    this.listed = listed;
  }

  /** Returns the page's parts, with those marked that were seen to vary. */
  Parts markVarying(Visit visit, Content known, int reading, Checks checks)
      throws InterruptedException {
    ParsedPage page = requireNonNull(visit.page());
    Function<Parts, Difference> compare =
        parts -> new Versions(known, reading, page.facts().fingerprint(), parts).difference();
    Parts parts = page.parts();
    Difference left = compare.apply(parts);
    // Most numbers that change are counters, which the whole run shows at no cost.
    if (left.isOnlyNumbers() || !listed.get(visit.before().id())) {
      return parts;
    }
    Set<Integer> varied =
        known.parts().list().stream()
            .filter(Part::varies)
            .map(Part::place)
            .collect(Collectors.toSet());
    boolean sampled = isSample(left);
    for (int load = 0;
        load < MAX_LOADS && ((load == 0 && sampled) || mayVary(left, varied));
        load++) {
      Visit again = checks.reload(visit.before().id(), visit.before().url());
      if (again == null
          || again.page() == null
          || !isSamePage(known.parts(), parts, again.page().parts())) {
        break;
      }
      Set<Part> second = new HashSet<>(again.page().parts().list());
      parts = parts.varying(part -> !second.contains(part));
      if (load == 0) {
        learn(parts);
      }
      parts.list().stream().filter(Part::varies).forEach(part -> varied.add(part.place()));
      left = compare.apply(parts);
    }
    return parts;
  }

  /** An error page in between would make everything seem to vary. */
  public static boolean isSamePage(Parts old, Parts first, Parts second) {
    Set<Integer> lasting =
        first.list().stream()
            .filter(part -> part.kind().isText() || part.kind() == Part.Kind.TITLE)
            .map(Part::value)
            .collect(Collectors.toSet());
    lasting.retainAll(old.values());
    int before = lasting.size();
    lasting.retainAll(second.values());
    return before == 0 || 2 * lasting.size() > before;
  }

  private synchronized boolean isSample(Difference difference) {
    boolean sample = false;
    for (int key : difference.all().map(Part::place).collect(Collectors.toSet())) {
      int changed = ++place(key).changed;
      sample |= changed <= SAMPLES_OF_A_PLACE && (anyVaries || samples < SAMPLES_OF_A_STEADY_SITE);
      sample |= changed >= SAMPLES_OF_A_PLACE && Integer.bitCount(changed) == 1;
    }
    samples += sample ? 1 : 0;
    return sample;
  }

  /**
   * Returns whether another load may explain a change. A new order always may: the page may shuffle
   * its list, and other pages cannot show that.
   */
  private synchronized boolean mayVary(Difference left, Set<Integer> variedOnThisPage) {
    return left.all()
        .filter(part -> part.kind() != Part.Kind.NUMBER)
        .anyMatch(
            part ->
                part.kind() == Part.Kind.ARRANGEMENT
                    || variedOnThisPage.contains(part.place())
                    || place(part.place()).varied);
  }

  private synchronized void learn(Parts parts) {
    for (Part part : parts.list()) {
      if (part.varies() && part.kind() != Part.Kind.ARRANGEMENT) {
        place(part.place()).varied = true;
        anyVaries = true;
      }
    }
  }

  private Place place(int key) {
    return places.size() < MAX_PLACES
        ? places.computeIfAbsent(key, unused -> new Place())
        : places.getOrDefault(key, new Place());
  }
}
