package dev.sitewalk.internal.fetch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sitewalk.internal.fetch.FetchRequest.Want;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.BomText;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Fetches each origin's robots.txt once a run, by RFC 9309. */
public final class Robots {

  private static final Duration MAX_CRAWL_DELAY = Duration.ofHours(1);

  private final Cache<String, RobotsTxt> byOrigin =
      Caffeine.newBuilder().maximumSize(64).executor(Runnable::run).build();
  private final Fetcher fetcher;
  private final boolean obeyed;
  private final @Nullable Consumer<Duration> crawlDelay;
  private final Consumer<Message> notices;

  /** {@code crawlDelay} is null where there is no server to spare. */
  Robots(
      Fetcher fetcher,
      boolean obeyed,
      @Nullable Consumer<Duration> crawlDelay,
      Consumer<Message> notices) {
    this.fetcher = fetcher;
    this.obeyed = obeyed;
    this.crawlDelay = crawlDelay;
    this.notices = notices;
  }

  /** Returns a fetcher that refuses what robots.txt bars. */
  Fetcher guard(Fetcher next) {
    return !obeyed
        ? next
        : request -> {
          RobotsTxt robots = of(request.url());
          return robots.allows(request.url())
              ? next.fetch(request)
              : new FetchResult.Barred(robots.ruleAgainst(request.url()));
        };
  }

  /**
   * Returns the file that governs a URL.
   *
   * @throws CrawlException if the server cannot say, and the file is to be obeyed
   */
  public RobotsTxt of(PageUrl url) throws InterruptedException {
    RobotsTxt known = byOrigin.getIfPresent(url.origin());
    return known != null ? known : load(url);
  }

  private synchronized RobotsTxt load(PageUrl url) throws InterruptedException {
    RobotsTxt robots = byOrigin.getIfPresent(url.origin());
    if (robots == null) {
      robots = RobotsTxt.parse(url, download(RobotsTxt.addressFor(url)));
      if (obeyed && crawlDelay != null) {
        crawlDelay.accept(withinLimit(robots.crawlDelay()));
      }
      byOrigin.put(url.origin(), robots);
    }
    return robots;
  }

  private static Duration withinLimit(Duration delay) {
    if (delay.compareTo(MAX_CRAWL_DELAY) > 0) {
      throw new CrawlException(
          CrawlException.Kind.SITE,
          "robots.txt asks for a Crawl-delay of "
              + Words.duration(delay)
              + ", so 100 pages would take "
              + Words.duration(delay.multipliedBy(100))
              + "; the limit is 1 h. If the site is yours, shorten it or use ",
          Setting.IGNORE_ROBOTS,
          " with ",
          Setting.DELAY,
          ".");
    }
    return delay;
  }

  private String download(PageUrl address) throws InterruptedException {
    FetchResult result = Download.of(fetcher, address, Want.SMALL_TEXT, anywhere -> true).result();
    if (result instanceof FetchResult.Ok ok && ok.body() != null) {
      return decode(ok.body().bytes());
    }
    if (obeyed && result instanceof FetchResult.HttpError && result.isTransient()) {
      throw new CrawlException(
          CrawlException.Kind.SITE,
          address
              + " answered "
              + result.describe()
              + ", so it is not known what may be crawled; try again later, or use ",
          Setting.IGNORE_ROBOTS,
          " if the site is yours.");
    }
    if (obeyed && result instanceof FetchResult.Failure) {
      throw FetchErrors.cannotFetch(address, result);
    }
    return "";
  }

  private String decode(byte[] bytes) {
    String text = BomText.of(bytes);
    if (bytes.length <= Want.SMALL_TEXT.maxBytes) {
      return text;
    }
    notices.accept(
        Message.of("robots.txt is over 500 KiB; like search engines, sitewalk reads no further."));
    return text.substring(0, text.lastIndexOf('\n') + 1);
  }
}
