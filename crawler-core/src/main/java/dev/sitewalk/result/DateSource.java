package dev.sitewalk.result;

/** Where a lastmod came from. The names are stored. */
public enum DateSource {
  /** The {@code Last-Modified} header. */
  HEADER,
  /** The page's own metadata. */
  PAGE,
  /** The time at which a crawl saw the content change. */
  SEEN,
  /** The time of a file in a build folder. */
  FILE
}
