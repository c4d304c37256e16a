package dev.sitewalk.internal.fetch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sitewalk.internal.fetch.FetchRequest.Want;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.BomText;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Fetches each origin's robots.txt once a run, by RFC 9309. */
public final class Robots {

  private static final Duration MAX_CRAWL_DELAY = Duration.ofHours(1);

  private final Cache<String, RobotsTxt> byOrigin =
      Caffeine.newBuilder().maximumSize(64).executor(Runnable::run).build();
  private final Fetcher fetcher;
  private final AddressGuard guard;
  private final boolean obeyed;
  private final boolean staging;
  private final @Nullable Consumer<Duration> crawlDelay;
  private final Consumer<Message> notices;
  private @Nullable RobotsTxt last;
  private Predicate<FetchResult.HttpError> meansNotFound = error -> false;
  private @Nullable String wall;

  /** {@code crawlDelay} is null where there is no server to spare. */
  Robots(
      Fetcher fetcher,
      AddressGuard guard,
      CrawlOptions options,
      @Nullable Consumer<Duration> crawlDelay,
      Consumer<Message> notices) {
    this.fetcher = fetcher;
    this.guard = guard;
    this.obeyed = !options.ignoreRobots();
    this.staging = options.staging();
    this.crawlDelay = crawlDelay;
    this.notices = notices;
  }

  /**
   * Gives the rules that stand if the file has turned into a web page or a firewall's answer.
   *
   * @param meansNotFound whether an error is this site's way of saying 404
   */
  public synchronized void fallBackOn(
      RobotsTxt last, Predicate<FetchResult.HttpError> meansNotFound) {
    this.last = last;
    this.meansNotFound = meansNotFound;
  }

  /** Returns what answered in the file's place, if the last rules had to stand. */
  public synchronized @Nullable String wall() {
    return wall;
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
      robots = download(RobotsTxt.addressFor(url));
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

  private RobotsTxt download(PageUrl address) throws InterruptedException {
    Fetcher hops =
        request ->
            fetcher.fetch(request.url().equals(address) ? request : request.guardedBy(guard));
    FetchResult result = Download.of(hops, address, Want.SMALL_TEXT, anywhere -> true).result();
    RobotsTxt robots =
        RobotsTxt.parse(
            address,
            result instanceof FetchResult.Ok ok && ok.body() != null
                ? decode(ok.body().bytes())
                : "");
    boolean refused =
        result instanceof FetchResult.HttpError error
            && (error.isChallenge()
                || !(error.isGone() || error.isTransient() || meansNotFound.test(error)));
    if (obeyed
        && last != null
        && last.governs(address)
        && (last.hasRules() || result.isChallenge())
        && (refused || robots.isWebPage())) {
      wall = refused ? result.describe() : "a web page";
      return last;
    }
    // Whoever owns a server that answers 500 here may know better, but one that is overloaded or
    // closed says the same of its pages.
    if (obeyed
        && result instanceof FetchResult.HttpError error
        && error.isTransient()
        && !error.isOverload()
        && !error.isChallenge()) {
      throw new CrawlException(
          CrawlException.Kind.SITE,
          address,
          " answered ",
          result.describe(),
          ", so it is not known what may be crawled; try again later, or use ",
          Setting.IGNORE_ROBOTS,
          " if the site is yours.");
    }
    if (obeyed
        && (result instanceof FetchResult.Failure
            || result.isTransient()
            || result.isChallenge())) {
      throw FetchErrors.cannotFetch(address, result);
    }
    return robots;
  }

  private String decode(byte[] bytes) {
    String text = staging ? RobotsTxt.withoutBlanketBan(BomText.of(bytes)) : BomText.of(bytes);
    if (bytes.length <= Want.SMALL_TEXT.maxBytes) {
      return text;
    }
    notices.accept(
        Message.of("robots.txt is over 500 KiB; like search engines, sitewalk reads no further."));
    return text.substring(0, text.lastIndexOf('\n') + 1);
  }
}
