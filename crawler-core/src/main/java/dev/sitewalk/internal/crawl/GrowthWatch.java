package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.Waits;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlShape;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Names a family of URLs that keeps outgrowing the rest of a long crawl, so that no crawl runs away
 * unseen.
 */
final class GrowthWatch {
  private static final long PERIOD = TimeUnit.MINUTES.toNanos(3);
  private static final int MAX_FAMILIES = 1000;

  private final Waits waits;
  private final CrawlListener listener;
  private final String root;
  private final Map<String, Family> families = new HashMap<>();
  private long periodBegan;
  private int inPeriod;
  private int total;
  private int queuedBefore;
  private @Nullable Family lastLeader;

  private static final class Family {
    String prefix = "";
    int inPeriod;
    int total;
    int totalWhenNamed;
  }

  GrowthWatch(Waits waits, CrawlListener listener, PageUrl root) {
    this.waits = waits;
    this.listener = listener;
    this.root = root.path();
    this.periodBegan = waits.nanos();
  }

  void observe(PageUrl url, int queued) {
    String address = url.pathAndQuery();
    int end = root.length();
    while (end < address.length() && address.charAt(end) != '/' && address.charAt(end) != '?') {
      end++;
    }
    String key = address.substring(0, Math.min(address.length(), end + 1));
    inPeriod++;
    total++;
    if (end < address.length() && (families.size() < MAX_FAMILIES || families.containsKey(key))) {
      Family family = families.computeIfAbsent(key, unused -> new Family());
      family.prefix =
          family.inPeriod++ == 0
              ? address
              : address.startsWith(family.prefix)
                  ? family.prefix
                  : UrlShape.commonPrefix(family.prefix, address);
      family.total++;
    }
    if (waits.nanos() - periodBegan >= PERIOD) {
      endPeriod(queued);
    }
  }

  /**
   * A family has run away if it had nearly all requests of two periods in a row, and the queue has
   * not shrunk. It is named again each time it doubles.
   */
  private void endPeriod(int queued) {
    Family leader =
        families.values().stream()
            .filter(family -> 5L * family.inPeriod >= 4L * inPeriod)
            .findFirst()
            .orElse(null);
    if (leader != null
        && leader.equals(lastLeader)
        && queued >= queuedBefore
        && 2L * leader.total > total
        && leader.total >= 2L * leader.totalWhenNamed) {
      leader.totalWhenNamed = leader.total;
      String pattern = leader.prefix.replaceFirst("[^/?&=]*$", "");
      listener.onNotice(
          Message.of(
              "URLs under ",
              pattern,
              " keep outgrowing the rest: ",
              Words.number(leader.total),
              " of the ",
              Words.number(total),
              " fetched so far, and the queue is not shrinking. If they are no real pages, stop and use ",
              Message.setting(Setting.EXCLUDE, pattern),
              "."));
    }
    lastLeader = leader;
    queuedBefore = queued;
    inPeriod = 0;
    periodBegan = waits.nanos();
    families.values().removeIf(family -> family.total < 10);
    families.values().forEach(family -> family.inPeriod = 0);
  }
}
