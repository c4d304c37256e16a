package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.page.Block;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlShape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a site's endless-looking pages have text that differs on every load, such as a quotation
 * under a calendar. That text makes each page seem new. So once many pages of one kind lead to more
 * of it, two are loaded again. If they are the same but for such text, it is passed over on all
 * pages of that kind.
 */
public final class VaryingText {
  private static final int FIRST_CHECK = 128;
  private static final int MAX_KINDS = 10_000;

  private final Map<String, Set<Integer>> slots = new ConcurrentHashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final Map<String, Sample> samples = new HashMap<>();
  private final Bucket learned;

  private record Sample(long own, Set<Integer> slots) {}

  /** What is learned is kept in the bucket, for a resume. */
  public VaryingText(Bucket learned) {
    this.learned = learned;
    for (String kind : learned.list("varying")) {
      slots.put(
          kind,
          learned.list("varying " + kind).stream()
              .map(Integer::valueOf)
              .collect(Collectors.toSet()));
    }
  }

  /** Safe for many threads. */
  Set<Integer> slotsOf(PageUrl url) {
    return slots.isEmpty() ? Set.of() : slots.getOrDefault(UrlShape.kind(url), Set.of());
  }

  /**
   * Takes note of a page. Returns its kind if something was learned, so that the pages of that kind
   * must be read again.
   */
  public @Nullable String observe(Visit visit, Checks checks) throws InterruptedException {
    ParsedPage page = visit.page();
    PageUrl url = visit.before().url();
    if (page == null
        || page.facts().fingerprint().own().blocks().isEmpty()
        || visit.hasKnownBytes()) {
      return null;
    }
    String kind = UrlShape.kind(url);
    if (slots.containsKey(kind)
        || (counts.size() == MAX_KINDS && !counts.containsKey(kind))
        || page.links().stream()
            .noneMatch(
                link ->
                    link.target().path().regionMatches(0, kind, 0, prefixLength(kind))
                        && UrlShape.kind(link.target()).equals(kind))) {
      return null;
    }
    int count = counts.merge(kind, 1, Integer::sum);
    boolean second = samples.containsKey(kind);
    Visit again =
        second || (count >= FIRST_CHECK && Integer.bitCount(count) == 1 && count <= 8 * FIRST_CHECK)
            ? checks.reload(visit.before().id(), url)
            : null;
    Sample first = samples.remove(kind);
    if (again == null || again.page() == null) {
      return null;
    }
    Set<Block> steady = new HashSet<>(again.page().blocks());
    Set<Integer> varying =
        page.blocks().stream()
            .filter(block -> block.kind() == Block.Kind.TEXT && !steady.contains(block))
            .map(Block::slot)
            .collect(Collectors.toSet());
    if (varying.isEmpty()) {
      counts.put(kind, Integer.MIN_VALUE);
      return null;
    }
    Sample sample = new Sample(page.ownTextWithout(url, varying).hash(), varying);
    if (!second) {
      samples.put(kind, sample);
    }
    if (!sample.equals(first)) {
      return null;
    }
    slots.put(kind, varying);
    learned.setList("varying", List.copyOf(slots.keySet()));
    learned.setList("varying " + kind, List.copyOf(varying));
    return kind;
  }

  private static int prefixLength(String kind) {
    int length = 0;
    while ("#*?".indexOf(kind.charAt(length)) < 0) {
      length++;
    }
    return length;
  }
}
