package dev.sitewalk.internal.submit;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The protocol of a search engine that takes lists of changed URLs. */
interface Engine {
  /**
   * What came of one request.
   *
   * @param accepted the URLs that the engine now knows of
   * @param refusal why some or all were not accepted; null if all were, or only the quota stood in
   *     the way
   */
  record Receipt(Set<String> accepted, @Nullable String refusal) {}

  /**
   * Checks what the engine will check, so that the user hears of it first. Throws {@link
   * CrawlException}.
   */
  default void prepare(EngineClient client, PageUrl site) {}

  /** Returns the most URLs that the next request may hold; 0 when the quota is spent. */
  int room();

  /** Sends one request. Throws {@link CrawlException} if it is refused as a whole. */
  Receipt send(EngineClient client, PageUrl site, List<String> urls);
}
