package dev.sitewalk.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows which pages are useless, and refuses the links that lead further from them once their
 * {@link TrapRule} has had enough. A URL that any new page links to is never refused.
 */
final class TrapDetector implements LinkRule {
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  final CrawlStore store;
  final RepeatDetector repeatDetector;

  /** The useless pages whose links were refused. */
  final BitSet cuts = new BitSet();

  private final IntColumn referrers;
  private final Headwords headwords;
  private final List<Family> families = new ArrayList<>();
  private final Map<Family, Integer> familyNumbers = new HashMap<>();
  private final IntColumn familyOf = new IntColumn();
  private final Map<LinkShape, Integer> unproductive = new HashMap<>();
  private final BitSet useful = new BitSet();
  private final BitSet linkedFromNew = new BitSet();
  private final BitSet redirects = new BitSet();
  private final BitSet canonicalOfNew = new BitSet();

  /**
   * Links of one shape from one group. A calendar's days may be hopeless while its months are not.
   */
  private record LinkShape(Family group, boolean hasQuery, long numbers) {}

  TrapDetector(CrawlStore store, IntColumn referrers) {
    this.store = store;
    this.repeatDetector = new RepeatDetector(store);
    this.referrers = referrers;
    this.headwords = new Headwords(store);
  }

  @Override
  public void visited(Row row) {
    int id = row.id();
    int parent = parent(id);
    Content content = row.content();
    if (content == null && row.answer().redirectTarget() != 0) {
      redirects.set(id);
      return;
    }
    Family family =
        content == null || !content.isHtml()
            ? null
            : repeatDetector.of(row, content.facts().fingerprint(), parent, family(parent));
    // The canonical of a new page is the one to list, though it is met second.
    boolean repeats = family != null && !canonicalOfNew.get(id) && parent != 0;
    if (repeats) {
      familyOf.set(id, familyNumbers.computeIfAbsent(family, this::number));
    }
    boolean productive = !repeats && content != null && MediaTypes.isListable(content.mediaType());
    Family parentFamily = family(parent);
    boolean entry = family != null && family.rule() == TrapRule.ECHOES && headwords.isEntry(row);
    if (parentFamily != null && productive) {
      useful.set(parent);
    }
    // An entry makes no page useful, so that a cut that comes all the same takes them all.
    if (parentFamily != null && (productive || entry)) {
      unproductive.remove(shape(parentFamily, row.url()));
    } else if (parentFamily != null && !linkedFromNew.get(id)) {
      unproductive.merge(shape(parentFamily, row.url()), 1, Integer::sum);
    }
  }

  @Override
  public void linked(int source, int target, LinkKind kind, boolean first) {
    if (!first && kind == LinkKind.FOLLOW && referrers.get(target) != source) {
      headwords.referredAgain(target);
    }
    if (redirects.get(source) ? !isDoubtful(source) : familyOf.get(source) == 0) {
      linkedFromNew.set(target);
      if (kind.isCanonical() && !canonicalOfNew.get(source)) {
        canonicalOfNew.set(target);
      }
    }
  }

  boolean isDoubtful(int id) {
    return !linkedFromNew.get(id) && isUseless(parent(id));
  }

  /** Returns whether a page that repeats no other links to a URL. */
  boolean isEndorsed(int id) {
    return linkedFromNew.get(id);
  }

  @Override
  public Decision decide(Row next) {
    int id = next.id();
    if (!isDoubtful(id)) {
      return Decision.FETCH;
    }
    int parent = parent(id);
    Family family = requireNonNull(family(parent));
    TrapRule rule = family.rule();
    boolean cut =
        chain(parent, rule.maxChain).size() >= rule.maxChain
            || unproductive.getOrDefault(shape(family, next.url()), 0) >= rule.maxUnproductive;
    if (cut) {
      cuts.set(parent);
    }
    return cut ? Decision.TRAP : Decision.FETCH;
  }

  /**
   * Returns the run of useless pages that ends at this one, last first. Pages of a more patient
   * rule end it.
   */
  List<Integer> chain(int last, int maxChain) {
    List<Integer> chain = new ArrayList<>();
    for (int page = last;
        chain.size() < maxChain
            && isUseless(page)
            && requireNonNull(family(page)).rule().maxChain <= maxChain;
        page = parent(page)) {
      chain.add(page);
    }
    return chain;
  }

  boolean isUseless(int id) {
    return familyOf.get(id) != 0 && !useful.get(id);
  }

  @Nullable Family family(int id) {
    return familyOf.get(id) == 0 ? null : families.get(familyOf.get(id) - 1);
  }

  /** Returns the page that led here. Redirects on the way are passed over. */
  int parent(int id) {
    return RedirectChain.end(referrers.get(id), redirects::get, referrers::get);
  }

  private int number(Family family) {
    families.add(family);
    return families.size();
  }

  private static LinkShape shape(Family family, PageUrl target) {
    long numbers =
        family.rule() == TrapRule.CALENDAR || family.rule() == TrapRule.ROTATION
            ? NUMBER.matcher(target.pathAndQuery()).results().count()
            : 0;
    return new LinkShape(family.group(), target.query() != null, numbers);
  }
}
