package dev.sitewalk.server.schedule;

import java.time.Instant;

/** The browsers that are signed in, each by a hash of its cookie. Safe for many threads. */
public interface Sessions {
  /** Also forgets those that have ended by {@code now}. */
  void open(String hash, Instant now, Instant end);

  boolean isOpen(String hash, Instant now);

  void close(String hash);
}
