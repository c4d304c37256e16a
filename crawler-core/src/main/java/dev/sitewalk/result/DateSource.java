package dev.sitewalk.result;

/** Where a lastmod came from. Format 1 stored the names; {@code RecordCodec} numbers them. */
public enum DateSource {
  /** The {@code Last-Modified} header. */
  HEADER,
  /** The page's own metadata. */
  PAGE,
  /** The time at which a crawl saw the content change. */
  SEEN,
  /** The time of a file in a build folder. */
  FILE,
  /** The sitemap of the live site, which was read as the baseline. */
  BASELINE;

  /** Returns words that can follow the date and a comma. */
  public String describe() {
    return switch (this) {
      case HEADER -> "from the Last-Modified header";
      case PAGE -> "as the page itself states";
      case SEEN -> "when a crawl saw that its content had changed";
      case BASELINE -> "as the live site's sitemap had it";
      case FILE -> "from the file's time";
    };
  }
}
