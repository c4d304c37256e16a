package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.result.Reason;
import org.jspecify.annotations.Nullable;

/** The {@link Scope}'s decision on each URL id, made once. */
public final class ScopeCache {
  private final CrawlStore store;
  private final Scope scope;
  private final Verdicts decisions = new Verdicts();

  public ScopeCache(CrawlStore store, Scope scope) {
    this.store = store;
    this.scope = scope;
  }

  boolean keeps(PageUrl url) {
    return scope.keeps(url);
  }

  /** Admits a URL whatever the scope says, as the start URL is. */
  public void admit(int id) {
    decisions.set(id, null);
  }

  /** Decides on a URL whose text is at hand, which saves looking it up later. */
  public void consider(int id, PageUrl url) {
    if (!decisions.isMet(id)) {
      decisions.set(id, scope.refusal(url));
    }
  }

  /** Returns why the URL must not be fetched, or null if it may be. */
  public @Nullable Reason refusal(int id) {
    if (!decisions.isMet(id)) {
      consider(id, store.url(id));
    }
    return decisions.reason(id);
  }
}
