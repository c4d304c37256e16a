package dev.sitewalk.server.site;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Holds a site's state for one turn. On one machine there is nothing to it. */
public interface Custody {
  Custody LOCAL = new Custody() {};

  /** Makes the state on this machine the latest. */
  default void take() throws InterruptedException {}

  /**
   * Comes before each step that others will see.
   *
   * @throws CancellationException if the site is no longer this machine's
   */
  default void confirm() {}

  /**
   * Keeps the state, and these files of its sitemap, for the next turn. Throws as {@link #confirm}
   * does.
   */
  default void keep(List<Path> sitemap) throws InterruptedException {}
}
