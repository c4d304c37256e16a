package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** For how long a site's refusals are waited out. Holds no lock and reads no clock. */
final class Patience {
  static final Duration LONG_PAUSE = Duration.ofSeconds(10);

  private static final Duration AFTER_RATE_LIMIT = Duration.ofMinutes(5);
  private static final Duration OTHERWISE = Duration.ofMinutes(1);
  private static final Duration AT_THE_START = Duration.ofSeconds(5);

  /**
   * A few pages that always ask for a long pause must not hold up a site that is otherwise well.
   */
  private static final int MAX_FRUITLESS_PAUSES = 2;

  private final Set<PageUrl> fruitless = new HashSet<>();
  private boolean answered;
  private boolean started;
  private @Nullable Long refusingSince;

  static Duration limit(boolean rateLimit) {
    return rateLimit ? AFTER_RATE_LIMIT : OTHERWISE;
  }

  /** The start page has been had. */
  void start() {
    started = true;
  }

  void answered(PageUrl url) {
    answered = true;
    refusingSince = null;
    fruitless.remove(url);
  }

  void refused(long now) {
    refusingSince = refusingSince == null ? Long.valueOf(now) : refusingSince;
  }

  /** Returns for how long every request has been refused. */
  Duration spent(long now) {
    return Duration.ofNanos(refusingSince == null ? 0 : now - refusingSince);
  }

  /**
   * Returns how much is granted of the pause that a refusal asks for. A site that refuses from the
   * start gets a short one or none.
   */
  Duration grant(PageUrl url, Duration asked, boolean rateLimit, long now) {
    boolean atTheStart = !started && !(rateLimit && answered);
    Duration left = (atTheStart ? AT_THE_START : limit(rateLimit)).minus(spent(now));
    if (left.isNegative() || (atTheStart && asked.compareTo(left) > 0)) {
      return Duration.ZERO;
    }
    Duration pause = asked.compareTo(left) < 0 ? asked : left;
    if (!rateLimit && pause.compareTo(LONG_PAUSE) >= 0) {
      if (fruitless.size() >= MAX_FRUITLESS_PAUSES && !fruitless.contains(url)) {
        return Duration.ZERO;
      }
      fruitless.add(url);
    }
    return pause;
  }
}
