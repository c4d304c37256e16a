package dev.sitewalk.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a URL is, or is not, in a run's sitemap. */
public sealed interface Explanation {
  /**
   * The run met the URL.
   *
   * @param path the shortest way to it from the start or a seed, itself last; empty if it is no
   *     longer linked
   */
  record Met(PageDetails details, List<Page> path, List<Inlink> inlinks) implements Explanation {}

  /**
   * No crawled page links to the URL.
   *
   * @param refusal why it would not be fetched even then; null if it would
   * @param cutShort whether a limit left pages unfetched, behind which it may lie
   * @param nearMatches URLs that were met and are spelled much like it
   */
  record NeverMet(String url, @Nullable Verdict refusal, boolean cutShort, List<String> nearMatches)
      implements Explanation {}
}
