package dev.sitewalk.internal.visit;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import dev.sitewalk.internal.model.Difference;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.model.Parts;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.Content;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Loads a page again if it seems changed, to find what differs on every load. A place in the site's
 * markup that samples show to be steady is soon believed. Safe for many threads.
 */
public final class SecondLoads {
  private static final int SAMPLES_OF_A_PLACE = 4;

  /** After so many samples with nothing that varies, only a frequent place gets another. */
  private static final int SAMPLES_OF_A_STEADY_SITE = 10;

  /** A pick from a few may be the same several times in a row. */
  private static final int MAX_LOADS = 8;

  private static final int MAX_PLACES = 50_000;

  /** On how many pages each place has seemed changed, and the places that have varied. */
  private final IntIntHashMap changes = new IntIntHashMap();

  private final IntHashSet varying = new IntHashSet();
  private final BitSet listed;
  private int samples;

  /** Only the dates of the pages that the last run {@code listed} are worth a request. */
  SecondLoads(BitSet listed) {
    this.listed = listed;
  }

  /** Returns the page's parts, with those marked that were seen to vary. */
  Parts markVarying(Visit visit, Content known, int reading, Checks checks)
      throws InterruptedException {
    ParsedPage page = requireNonNull(visit.page());
    Function<Parts, Difference> changesOf =
        parts -> new Versions(known, reading, page.facts().fingerprint(), parts).difference();
    Parts parts = page.parts();
    Difference left = changesOf.apply(parts);
    // Most numbers that change are counters, which the whole run shows at no cost.
    if (left.isOnlyNumbers() || !listed.get(visit.before().id())) {
      return parts;
    }
    Set<Integer> varied = new HashSet<>(varyingPlaces(known.parts()));
    boolean due = isSample(left) || mayVary(left, varied);
    for (int load = 0; load < MAX_LOADS && due; load++) {
      Parts marked = compare(known.parts(), parts, checks.pageAt(page.url()));
      if (marked == null) {
        break;
      }
      parts = marked;
      if (load == 0) {
        learn(parts);
      }
      varied.addAll(varyingPlaces(parts));
      due = mayVary(changesOf.apply(parts), varied);
    }
    return parts;
  }

  private static List<Integer> varyingPlaces(Parts parts) {
    return parts.list().stream().filter(Part::varies).map(Part::place).toList();
  }

  /**
   * Returns the parts of a first load, with those marked that the second lacks. Returns null if
   * that got no page, or another: an error page would make everything seem to vary.
   */
  public static @Nullable Parts compare(Parts old, Parts first, @Nullable ParsedPage again) {
    if (again == null) {
      return null;
    }
    Set<Integer> lasting =
        first.list().stream()
            .filter(part -> part.kind().isText() || part.kind() == Part.Kind.TITLE)
            .map(Part::value)
            .collect(Collectors.toSet());
    lasting.retainAll(old.values());
    int before = lasting.size();
    lasting.retainAll(again.parts().values());
    Set<Part> second = new HashSet<>(again.parts().list());
    return before == 0 || 2 * lasting.size() > before
        ? first.varying(part -> !second.contains(part))
        : null;
  }

  private synchronized boolean isSample(Difference difference) {
    boolean sample = false;
    for (int key : difference.all().map(Part::place).collect(Collectors.toSet())) {
      int changed =
          changes.size() < MAX_PLACES || changes.containsKey(key) ? changes.addTo(key, 1) : 1;
      sample |=
          changed <= SAMPLES_OF_A_PLACE
              && (!varying.isEmpty() || samples < SAMPLES_OF_A_STEADY_SITE);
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
    IntPredicate hasVaried = place -> variedOnThisPage.contains(place) || varying.contains(place);
    return left.all()
        .filter(part -> part.kind() != Part.Kind.NUMBER)
        .anyMatch(part -> part.kind() == Part.Kind.ARRANGEMENT || hasVaried.test(part.place()));
  }

  private synchronized void learn(Parts parts) {
    for (Part part : parts.list()) {
      if (part.varies() && part.kind() != Part.Kind.ARRANGEMENT && varying.size() < MAX_PLACES) {
        varying.add(part.place());
      }
    }
  }
}
