package dev.sitewalk.server.schedule;

import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.Site;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/** Keeps sites on their schedules. Safe for many threads. */
public interface Scheduler {
  /** Takes turns until this thread is interrupted. */
  void run() throws InterruptedException;

  /** Returns whether what the sites are kept in can be reached. */
  boolean isReady();

  List<SiteView> sites();

  Optional<SiteView> site(String id);

  /** Adds a site from the browser, and crawls it soon. Returns false if it is there already. */
  boolean add(Site site);

  /** Gives such a site new settings, from its next round on. */
  void replace(Site site);

  /** Takes such a site off the schedule. Its files on this machine stay. */
  void remove(Site site);

  /** Asks for a turn as soon as there is room, or ends the one under way. */
  void request(Site site, Request request);

  /** Calls a reader while this machine has the site's latest state. */
  <T> T withState(Site site, Callable<T> reader) throws Exception;

  /** Returns who is signed in, on every machine that has these sites. */
  Sessions sessions();

  /** Copies one of the files that the site's status names. */
  void copySitemap(Site site, String file, OutputStream out) throws IOException;
}
