package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.result.Reason;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shortest known way to each URL, and every rule on following a link. The live crawl and the
 * {@link LinkGraphWalk} both walk by these rules, so they can differ in order alone.
 */
public final class LinkFollower {

  /** One more than the clicks, so that zero can mean "not met". */
  final IntColumn depths = new IntColumn();

  final IntColumn referrers = new IntColumn();
  final TrapDetector traps;

  private final IntColumn redirects = new IntColumn();
  private final BitSet reached = new BitSet();
  private final ScopeCache scopeCache;
  private final int maxDepth;
  private final boolean followsNofollow;
  private final List<LinkRule> rules;
  private final ParameterFilter parameters;

  /** Seeds, and the language versions of pages that repeat no other. No rule refuses them. */
  final BitSet declared = new BitSet();

  /** For each URL that is refused as a view, the place of its rule in the list, from 1. */
  private final IntColumn refusedBy = new IntColumn();

  /** How a followed link compares with the ways known before. */
  public enum Way {
    FIRST,
    SHORTER,
    NO_SHORTER
  }

  /** Hears of each link of a page, in document order. */
  public interface LinkVisitor {
    void followed(int target, Way way, boolean free);

    default void refused(int target, Reason reason) {}
  }

  LinkFollower(
      CrawlStore store,
      ScopeCache scopeCache,
      int maxDepth,
      boolean detectTraps,
      boolean followsNofollow,
      Disproofs disproofs) {
    this.followsNofollow = followsNofollow;
    this.scopeCache = scopeCache;
    this.maxDepth = maxDepth;
    this.parameters = scopeCache.site().parameters();
    this.traps = new TrapDetector(store, referrers);
    this.rules =
        !detectTraps
            ? List.of()
            : List.of(
                new KnownViewRule(),
                traps,
                new DeadEndRule(referrers::get, followsNofollow, disproofs),
                new IdleParameterRule(store, disproofs));
  }

  /** Begins a path at a URL. */
  public void begin(int id, int clicks, int referrer) {
    reached.set(id);
    depths.set(id, clicks + 1);
    referrers.set(id, referrer);
  }

  public int clicks(int id) {
    return depths.get(id) - 1;
  }

  /** Begins a path at the start URL or a seed. */
  public void beginAtRoot(int id) {
    begin(id, 0, 0);
    declared.set(id);
  }

  /**
   * Decides on a reached URL by the first rule that objects. One in a trap is forgotten, until a
   * better link leads to it.
   */
  public Decision decide(Row next) {
    int id = next.id();
    if (parameters.keepsAnyOf(next.url())) {
      declared.set(id);
    }
    for (int place = 0; place < rules.size() && !declared.get(id); place++) {
      Decision decision = rules.get(place).decide(next);
      if (!decision.equals(Decision.FETCH)) {
        reached.set(id, !decision.equals(Decision.TRAP));
        refusedBy.set(id, decision instanceof Decision.View ? place + 1 : 0);
        return decision;
      }
    }
    return Decision.FETCH;
  }

  /** Returns whether a URL has been refused as a view, and no better link has led to it since. */
  public boolean isView(int id) {
    return refusedBy.get(id) != 0;
  }

  /** Walks the links of a visited page. */
  public void follow(Row row, LinkVisitor visitor) {
    Answer page = row.answer();
    int source = row.id();
    reached.set(source);
    rules.forEach(rule -> rule.visited(row));

    Links links = page.links();
    for (int i = 0; i < links.size(); i++) {
      int target = links.target(i);
      LinkKind kind = links.kind(i);
      int depth = depths.get(source) + (kind.isFree() ? 0 : 1);
      int hops = kind == LinkKind.REDIRECT ? redirects.get(source) + 1 : 0;
      Reason refusal = scopeCache.refusal(target);
      if (refusal == null) {
        refusal = refusal(kind, page.follows(i), depth - 1, hops);
      }
      if (refusal == null) {
        if (kind.isAlternate() && traps.family(source) == null) {
          declared.set(target);
        }
        if (isView(target)
            && (declared.get(target) || rules.get(refusedBy.get(target) - 1).yieldsTo(kind))) {
          refusedBy.set(target, 0);
          reached.clear(target);
        }
        Way way =
            !reached.get(target)
                ? Way.FIRST
                : depth < depths.get(target) ? Way.SHORTER : Way.NO_SHORTER;
        if (way != Way.NO_SHORTER) {
          begin(target, depth - 1, source);
          redirects.set(target, hops);
        }
        for (LinkRule rule : rules) {
          rule.linked(source, target, kind, way == Way.FIRST);
        }
        visitor.followed(target, way, kind.isFree());
      } else if (!reached.get(target)) {
        if (depths.get(target) == 0 || depth < depths.get(target)) {
          depths.set(target, depth);
          referrers.set(target, source);
        }
        visitor.refused(target, refusal);
      }
    }
  }

  private @Nullable Reason refusal(LinkKind kind, boolean follows, int clicks, int hops) {
    if (!follows && (!followsNofollow || kind == LinkKind.SIGN_OUT)) {
      return kind == LinkKind.SIGN_OUT ? Reason.SIGN_OUT : Reason.NOFOLLOW;
    }
    return hops > RedirectChain.MAX_HOPS
        ? Reason.REDIRECT
        : clicks > maxDepth ? Reason.LIMIT : null;
  }
}
