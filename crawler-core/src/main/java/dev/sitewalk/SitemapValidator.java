package dev.sitewalk;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.Cancellation;
import dev.sitewalk.internal.seed.SitemapSource;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.validate.Validator;
import dev.sitewalk.options.Address;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.result.SitemapFault;
import dev.sitewalk.result.Validation;
import dev.sitewalk.text.Setting;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Checks anyone's sitemap or sitemap index: XML, text or a feed, plain or gzipped. No host is asked
 * but the sitemap's own.
 *
 * <pre>{@code
 * Validation outcome = SitemapValidator.of("public/sitemap.xml").run(System.out::println);
 * }</pre>
 */
public final class SitemapValidator {
  private final String sitemap;
  private final SitemapSource source;
  private HttpOptions http = HttpOptions.builder().build();
  private @Nullable String sitemapUrl;
  private boolean live;
  private boolean ignoreRobots;
  private Clock clock = Clock.systemUTC();
  private CrawlListener listener = new CrawlListener() {};

  private SitemapValidator(String sitemap) {
    this.sitemap = sitemap;
    this.source = SitemapSource.of(sitemap, Setting.START);
  }

  /** Starts from a file's name or a URL. */
  public static SitemapValidator of(String fileOrUrl) {
    return new SitemapValidator(fileOrUrl);
  }

  /** Sets the pace, credentials and route of requests. Credentials go only to the {@link #site}. */
  public SitemapValidator http(HttpOptions http) {
    this.http = http;
    return this;
  }

  /** Says where a file will be served, to check what it may cover. */
  public SitemapValidator sitemapUrl(String sitemapUrl) {
    var unused = Address.of(sitemapUrl, Setting.SITEMAP_URL);
    this.sitemapUrl = sitemapUrl;
    return this;
  }

  /** Also fetches every entry, and reports those that a crawl would not list. */
  public SitemapValidator live(boolean live) {
    this.live = live;
    return this;
  }

  /** Fetches entries that robots.txt bars to sitewalk. */
  public SitemapValidator ignoreRobots(boolean ignoreRobots) {
    this.ignoreRobots = ignoreRobots;
    return this;
  }

  /** Sets what dates are checked against. */
  public SitemapValidator clock(Clock clock) {
    this.clock = clock;
    return this;
  }

  /** Sets who hears of live requests and pauses. */
  public SitemapValidator listener(CrawlListener listener) {
    this.listener = listener;
    return this;
  }

  /**
   * Returns the site that the caller named, as the sitemap's URL or as where it is served. One that
   * only a file names does not count.
   */
  public Optional<Address> site() {
    return Optional.ofNullable(typedSite()).map(typed -> Address.of(typed, Setting.START));
  }

  /**
   * Runs the checks, and hands over each fault as it is found.
   *
   * @throws CrawlException if the sitemap cannot be had
   * @throws CancellationException if this thread is interrupted
   */
  public Validation run(Consumer<SitemapFault> faults) {
    String typedSite = typedSite();
    if (typedSite == null && live && !http.headers().isEmpty()) {
      throw new InvalidSettingException(
          Setting.SITEMAP_URL,
          "With a file, ",
          Setting.USER,
          " and ",
          Setting.HEADER,
          " need ",
          Setting.SITEMAP_URL,
          ", to say which site may see them.");
    }
    PageUrl servedAt =
        sitemapUrl == null
            ? null
            : PageUrl.ofNormalised(Address.of(sitemapUrl, Setting.SITEMAP_URL).sitemapFolder());
    Function<PageUrl, CrawlOptions> options =
        site ->
            CrawlOptions.from(requireNonNullElse(typedSite, site.toString()))
                .http(http)
                .ignoreRobots(ignoreRobots)
                .maxDepth(0)
                .detectTraps(false)
                .clock(clock)
                .build();
    try {
      return new Validator(options, clock, listener, faults).validate(source, servedAt, live);
    } catch (InterruptedException e) {
      throw Cancellation.after(e);
    }
  }

  private @Nullable String typedSite() {
    return source instanceof SitemapSource.Remote ? sitemap : sitemapUrl;
  }
}
