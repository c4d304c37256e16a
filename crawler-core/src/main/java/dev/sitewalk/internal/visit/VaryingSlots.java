package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.model.Difference;
import dev.sitewalk.internal.model.PageContent;
import dev.sitewalk.internal.model.PageDiff;
import dev.sitewalk.internal.model.PageTemplate;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlShape;
import dev.sitewalk.result.DateSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where a series' pages have something that differs on every load, such as a quotation under a
 * calendar. It makes each page seem to add something. So once many pages of one family lead to more
 * of it, two are loaded again. If they say the same apart from such slots, those are passed over on
 * all pages of the family.
 */
public final class VaryingSlots {
  private static final int FIRST_CHECK = 128;
  private static final int LAST_CHECK = 1024;
  private static final int MAX_FAMILIES = 10_000;

  private final Map<String, Set<Integer>> slots = new ConcurrentHashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final Map<String, PageTemplate> samples = new HashMap<>();
  private final Bucket learned;

  /** What is learned is kept in the bucket, for a resume. */
  public VaryingSlots(Bucket learned) {
    this.learned = learned;
    for (String family : learned.list("varying")) {
      List<String> stored = learned.list("varying " + family);
      slots.put(family, stored.stream().map(Integer::valueOf).collect(Collectors.toSet()));
    }
  }

  /** Safe for many threads. */
  Set<Integer> slotsOf(PageUrl url) {
    return slots.isEmpty() ? Set.of() : slots.getOrDefault(UrlShape.family(url), Set.of());
  }

  /**
   * Takes note of a page, on the crawl's own thread. Returns its {@link UrlShape#family} if
   * something was learned, so that the pages of that family must be read again.
   */
  public @Nullable String observe(Visit visit, Checks checks) throws InterruptedException {
    ParsedPage page = visit.page();
    boolean file = visit.stated() != null && visit.stated().source() == DateSource.HEADER;
    boolean steady = file || visit.hasKnownBytes();
    if (page == null || steady || page.facts().digest().features().length == 0) {
      return null;
    }
    String family = UrlShape.family(page.url());
    boolean full = counts.size() == MAX_FAMILIES && !counts.containsKey(family);
    if (full || slots.containsKey(family) || !leadsTo(family, page)) {
      return null;
    }
    int count = counts.merge(family, 1, Integer::sum);
    PageTemplate first = samples.remove(family);
    boolean due = count >= FIRST_CHECK && count <= LAST_CHECK && Integer.bitCount(count) == 1;
    ParsedPage again = first != null || due ? checks.pageAt(page.url()) : null;
    if (again == null) {
      return null;
    }
    PageTemplate sample = PageTemplate.of(page.content()).with(again.content());
    if (sample.isSteady()) {
      counts.put(family, LAST_CHECK);
    } else if (first == null) {
      samples.put(family, sample);
    } else if (sayTheSame(first, sample)) {
      slots.put(family, sample.varyingSlots());
      learned.setList("varying", List.copyOf(slots.keySet()));
      learned.setList("varying " + family, List.copyOf(sample.varyingSlots()));
      return family;
    }
    return null;
  }

  /**
   * Returns whether two pages have one title, and the same steady blocks in the slots that vary. A
   * slot may hold a page's own text beside what varies, and must then not be passed over.
   */
  private static boolean sayTheSame(PageTemplate one, PageTemplate other) {
    PageContent first = one.steady();
    PageContent second = other.steady();
    Difference changes =
        new PageDiff(first.lang(), first.url(), second.url()).between(first, second);
    Stream<Part> own = changes.all().filter(part -> part.kind() != Part.Kind.LINK);
    return one.varyingSlots().equals(other.varyingSlots())
        && changes.count(Part.Kind.TITLE) == 0
        && own.noneMatch(part -> one.varyingSlots().contains(part.slot()));
  }

  private static boolean leadsTo(String family, ParsedPage page) {
    int prefix = StringUtils.indexOfAny(family, '*', '?');
    return page.links().stream()
        .map(Link::target)
        .filter(url -> url.path().regionMatches(0, family, 0, prefix))
        .anyMatch(url -> UrlShape.family(url).equals(family));
  }
}
