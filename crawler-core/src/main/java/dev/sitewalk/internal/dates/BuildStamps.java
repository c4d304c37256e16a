package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.model.Difference;
import dev.sitewalk.internal.model.Part;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a token that has taken another's place in the addresses of many pages, as a build's id
 * does. It must be in different addresses: one file that replaces another on many pages is an edit
 * to each.
 */
final class BuildStamps {
  /** More than this says nothing that the first few do not. */
  private static final int MAX_COUNTED = 200;

  private final Frequencies steps = new Frequencies();
  private final Frequencies addresses = new Frequencies();
  private final int many;
  private @Nullable Set<Integer> stamps;

  BuildStamps(int many) {
    this.many = many;
  }

  void count(Difference changes) {
    List<Replacement> found =
        Replacement.in(changes, Part.Kind::isAddress).limit(MAX_COUNTED).toList();
    steps.add(found.stream().mapToLong(Replacement::step));
    addresses.add(found.stream().mapToLong(each -> key(each.step(), each.to())));
  }

  /** Returns what is left of a page's changes, once all are counted. */
  Difference own(Difference changes) {
    stamps = stamps != null ? stamps : settle();
    Set<Integer> came = changes.added().stream().map(Part::value).collect(Collectors.toSet());
    Set<Integer> stamped = new HashSet<>();
    for (Part gone : changes.removed()) {
      for (int step : stamps) {
        if (came.contains(gone.value() + step)) {
          stamped.addAll(List.of(gone.value(), gone.value() + step));
        }
      }
    }
    return changes.without(part -> stamped.contains(part.value()));
  }

  private Set<Integer> settle() {
    Frequencies inAddresses = new Frequencies();
    addresses.atLeast(1).forEach(key -> inAddresses.add(LongStream.of(key >> Integer.SIZE)));
    LongStream found = steps.atLeast(many).filter(step -> inAddresses.of(step) >= many);
    return found.mapToObj(step -> (int) step).collect(Collectors.toSet());
  }

  private static long key(int step, Part address) {
    return (long) step << Integer.SIZE | Integer.toUnsignedLong(address.value());
  }
}
