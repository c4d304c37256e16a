package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows redirects by making requests, one hop at a time. */
public final class LiveRedirects {
  private LiveRedirects() {}

  /** One request. */
  public interface Hop {
    /** Asks for a URL, and returns where to go next, or null to stop here. */
    @Nullable PageUrl request(PageUrl url) throws InterruptedException;
  }

  /** Returns false if the redirects came round again, or were more than allowed. */
  public static boolean follow(PageUrl first, int maxRedirects, Hop hop)
      throws InterruptedException {
    Set<PageUrl> asked = new HashSet<>();
    PageUrl url = first;
    while (url != null && asked.size() <= maxRedirects && asked.add(url)) {
      url = hop.request(url);
    }
    return url == null;
  }
}
