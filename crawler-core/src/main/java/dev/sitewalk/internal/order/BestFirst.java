package dev.sitewalk.internal.order;

import dev.sitewalk.frontier.Candidate;
import dev.sitewalk.frontier.Discovery;
import dev.sitewalk.frontier.Frontier;
import dev.sitewalk.internal.store.IntColumn;
import java.util.OptionalInt;

/**
 * Takes the page of highest estimated importance, by OPIC (Abiteboul, Preda and Cobena): the start
 * has a unit of cash, and a visited page shares its cash among the pages that it links to. Ties go
 * to the page found first.
 *
 * <p>The waiting pages are a binary heap in columns, 16 bytes a URL, since their order changes with
 * every link.
 */
final class BestFirst implements Frontier {
  private final IntColumn cash = new IntColumn();
  private final IntColumn arrival = new IntColumn();
  private final IntColumn heap = new IntColumn();
  private final IntColumn place = new IntColumn();
  private int size;
  private int arrivals;

  @Override
  public void add(Discovery discovery) {
    float share =
        (discovery.source() == Discovery.START ? 1 : cash(discovery.source()))
            / Math.max(1, discovery.links());
    for (Candidate candidate : discovery.candidates()) {
      int id = candidate.id();
      cash.set(id, Float.floatToIntBits(cash(id) + share));
      if (place.get(id) == 0) {
        arrival.set(id, ++arrivals);
        put(++size, id);
      }
      int at = place.get(id);
      for (; at > 1 && isBefore(id, heap.get(at / 2)); at /= 2) {
        put(at, heap.get(at / 2));
      }
      put(at, id);
    }
  }

  @Override
  public OptionalInt next() {
    if (size == 0) {
      return OptionalInt.empty();
    }
    int best = heap.get(1);
    int last = heap.get(size--);
    int at = 1;
    for (int child = 2; child <= size; child = 2 * at) {
      child += child < size && isBefore(heap.get(child + 1), heap.get(child)) ? 1 : 0;
      if (!isBefore(heap.get(child), last)) {
        break;
      }
      put(at, heap.get(child));
      at = child;
    }
    put(at, last);
    place.set(best, 0);
    return OptionalInt.of(best);
  }

  private boolean isBefore(int one, int other) {
    int richer = Float.compare(cash(one), cash(other));
    return richer != 0 ? richer > 0 : arrival.get(one) < arrival.get(other);
  }

  private float cash(int id) {
    return Float.intBitsToFloat(cash.get(id));
  }

  private void put(int at, int id) {
    heap.set(at, id);
    place.set(id, at);
  }
}
