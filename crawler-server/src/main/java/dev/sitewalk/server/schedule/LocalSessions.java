package dev.sitewalk.server.schedule;

import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Sessions that end with the process at the latest. */
final class LocalSessions implements Sessions {
  private final Map<String, Instant> ends = new ConcurrentHashMap<>();

  @Override
  public void open(String hash, Instant now, Instant end) {
    ends.values().removeIf(now::isAfter);
    ends.put(hash, end);
  }

  @Override
  public boolean isOpen(String hash, Instant now) {
    return ends.getOrDefault(hash, now).isAfter(now);
  }

  @Override
  public void close(String hash) {
    ends.remove(hash);
  }
}
