package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.kind.Sampler;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.seed.SeedSet;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.Outlinks;
import dev.sitewalk.internal.store.RedirectChain;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.PageKind;
import dev.sitewalk.result.Reason;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shortest known way to each URL, and every rule on following a link. The live crawl and the
 * {@link LinkGraphWalk} both walk by these rules, so they can differ in order alone.
 */
public final class LinkFollower {
  /**
   * So many URLs may be taken before the first of them must have its links followed. A
   * breadth-first crawl and the walk both follow a page's links only when they cannot take another
   * URL, so they see the same at every step, whatever the timing, and choose the same samples.
   */
  public static final int LOOK_AHEAD = 256;

  /** One more than the clicks, so that zero can mean "not met". */
  final IntColumn depths = new IntColumn();

  final IntColumn referrers = new IntColumn();

  /** Null for a walk that only measures depths. */
  final @Nullable Sampler sampler;

  /** The user's seeds, the language versions and what the user keeps. They are always fetched. */
  final BitSet declared = new BitSet();

  /** Those less the seeds. They are listed even if they are identical to another page. */
  final BitSet namedAsPages = new BitSet();

  private final IntColumn redirects = new IntColumn();
  private final BitSet reached = new BitSet();
  private final BitSet judged = new BitSet();
  private final ScopeCache scopeCache;
  private final int maxDepth;
  private final boolean followsNofollow;
  private final boolean samples;

  /** How a followed link compares with the ways known before. */
  public enum Way {
    FIRST,
    SHORTER,
    /** It is no shorter, but it gives a URL that was set aside another turn. */
    BETTER,
    NO_BETTER
  }

  /** Hears of each link of a page, in document order. */
  public interface LinkVisitor {
    void followed(int target, Way way, boolean free);

    default void refused(int target, Reason reason) {}
  }

  LinkFollower(CrawlStore store, ScopeCache scopeCache, CrawlOptions options) {
    this.scopeCache = scopeCache;
    this.maxDepth = options.maxDepth();
    this.followsNofollow = options.followNofollow();
    this.samples = options.detectTraps();
    this.sampler = new Sampler(store, referrers::get, followsNofollow);
  }

  /** For a walk that only measures depths, with no limit. */
  LinkFollower(LinkFollower rules) {
    this.scopeCache = rules.scopeCache;
    this.maxDepth = CrawlOptions.UNLIMITED;
    this.followsNofollow = rules.followsNofollow;
    this.samples = false;
    this.sampler = null;
  }

  /** Begins a path at a URL that is to be fetched. */
  public void begin(int id, int clicks, int referrer) {
    reach(id, clicks + 1, referrer);
    if (sampler != null) {
      sampler.meet(id);
      sampler.admit(id);
    }
  }

  /**
   * Begins a path at a seed. One that links have led to, but that was set aside, keeps the page
   * before it.
   */
  public void beginAtSeed(int id, SeedSet.Role role) {
    if (role == SeedSet.Role.NAMED) {
      beginAtRoot(id);
    } else if (reached.get(id)) {
      begin(id, clicks(id), referrers.get(id));
    } else {
      begin(id, 0, 0);
    }
  }

  /** Begins a path at the start URL, or at a seed that the user has named. */
  public void beginAtRoot(int id) {
    begin(id, 0, 0);
    declared.set(id);
  }

  public int clicks(int id) {
    return depths.get(id) - 1;
  }

  /**
   * Decides on a reached URL. {@code mayWait} says whether the caller will ask again if told to.
   */
  public Sampler.Turn decide(Row next, boolean mayWait) {
    if (scopeCache.keeps(next.url())) {
      declared.set(next.id());
      namedAsPages.set(next.id());
    }
    return sampler == null || !samples || declared.get(next.id())
        ? Sampler.Turn.FETCH
        : sampler.decide(next, mayWait);
  }

  public boolean isSetAside(int id) {
    return sampler != null && sampler.isSetAside(id);
  }

  /** Returns URLs that were set aside and are to be fetched now. Ask when nothing else is left. */
  public List<Integer> release() {
    return sampler == null ? List.of() : sampler.release();
  }

  /** Returns the kinds that have taken the most requests so far. */
  public List<PageKind> busiestKinds() {
    return sampler == null ? List.of() : sampler.busiestKinds();
  }

  /** Walks the links of a visited page. That is done again if a shorter way to it turns up. */
  public void follow(Row row, LinkVisitor visitor) {
    Outlinks page = row.answer().outlinks();
    int source = row.id();
    reached.set(source);
    if (sampler != null && !judged.get(source)) {
      judged.set(source);
      sampler.visited(row);
    }
    Links links = page.links();
    for (int i = 0; i < links.size(); i++) {
      int target = links.target(i);
      LinkKind kind = links.kind(i);
      int depth = depths.get(source) + (kind.costsNoClick() ? 0 : 1);
      int hops = kind == LinkKind.REDIRECT ? redirects.get(source) + 1 : 0;
      Reason refusal = scopeCache.refusal(target);
      if (refusal == null) {
        refusal = refusal(kind, page.follows(i), depth - 1, hops);
      }
      if (refusal == null) {
        boolean first = !reached.get(target);
        boolean shorter = depth < depths.get(target);
        if (first || shorter) {
          reach(target, depth, source);
          redirects.set(target, hops);
        }
        boolean better = tellSampler(source, target, kind);
        visitor.followed(
            target,
            first ? Way.FIRST : shorter ? Way.SHORTER : better ? Way.BETTER : Way.NO_BETTER,
            kind.costsNoClick());
      } else if (!reached.get(target)) {
        if (depths.get(target) == 0 || depth < depths.get(target)) {
          depths.set(target, depth);
          referrers.set(target, source);
        }
        visitor.refused(target, refusal);
      }
    }
  }

  /** Tells the sampler of a link. */
  private boolean tellSampler(int source, int target, LinkKind kind) {
    if (sampler == null) {
      return false;
    }
    boolean wasSetAside = sampler.isSetAside(target);
    sampler.linked(source, target, kind);
    if (kind.isAlternate() && sampler.mayNameVersions(source)) {
      declared.set(target);
      namedAsPages.set(target);
      sampler.admit(target);
    }
    return wasSetAside && !sampler.isSetAside(target);
  }

  private void reach(int id, int depth, int referrer) {
    reached.set(id);
    depths.set(id, depth);
    referrers.set(id, referrer);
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
