package dev.sitewalk.server.site;

/**
 * What a site's next turn is for.
 *
 * @param number the run to publish, or a comparison's budget
 */
public record Request(Kind kind, int number) {
  public static final Request CRAWL = new Request(Kind.CRAWL, 0);
  public static final Request STOP = new Request(Kind.STOP, 0);

  /** The names are stored. */
  public enum Kind {
    CRAWL,
    /** Crawl, believe every answer, and publish whatever is lost. */
    FORCE,
    /** Publish a refused run as it is. */
    PUBLISH,
    COMPARE,
    STOP
  }
}
