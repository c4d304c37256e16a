package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A cache of resolved links, since a menu has the same ones on every page. Safe for many threads.
 */
final class ResolvedLinks {
  private static final int SLOTS = 1 << 13;
  private static final int MAX_LENGTH = 300;

  /** Entries are immutable, so a race costs only the work of resolving again. */
  private final @Nullable Entry[] entries = new Entry[SLOTS];

  /** An href is kept only once it comes again. Most never do, and would displace those that do. */
  private final int[] lastMissed = new int[SLOTS];

  private record Entry(int hash, String context, String href, @Nullable PageUrl target) {}

  /** {@code context} is all of the page's address that the href depends on. */
  @Nullable PageUrl get(String context, String href, Function<String, @Nullable PageUrl> resolve) {
    int hash = href.hashCode() + context.hashCode();
    int slot = (hash ^ (hash >>> 15)) & (SLOTS - 1);
    Entry entry = entries[slot];
    if (entry != null
        && entry.hash == hash
        && entry.href.equals(href)
        && entry.context.equals(context)) {
      return entry.target;
    }
    PageUrl target = resolve.apply(href);
    if (lastMissed[slot] == hash && href.length() + context.length() <= MAX_LENGTH) {
      entries[slot] = new Entry(hash, context, href, target);
    }
    lastMissed[slot] = hash;
    return target;
  }
}
