package dev.sitewalk.internal.deliver;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.Cancellation;
import dev.sitewalk.internal.fetch.Download;
import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.seed.Unpacked;
import dev.sitewalk.internal.store.NoteFiles;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.Headers;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Asks a site for its sitemap, and says why search engines would not get the published one. */
public final class LiveCopy {
  private static final String NOTE = "live";

  /** For this long after a change, a cache may go on serving the version before. */
  private static final Duration CACHE_DELAY = Duration.ofDays(1);

  /** Right after an upload, a host may need a moment to spread the files. */
  private static final List<Duration> PAUSES = Stream.of(1, 2, 4).map(Duration::ofSeconds).toList();

  private static final Message CHECK_FOLDER =
      Message.of(
          "Check that ",
          Setting.PUBLISH,
          " names the folder that is served there, or correct ",
          Setting.SITEMAP_URL,
          ".");

  private final CrawlOptions crawl;
  private final Publication publication;
  private final NoteFiles notes;
  private boolean foundCurrent;

  /** How the files have gone to the site, and so what to do if they are not there. */
  public enum Route {
    NONE(
        false,
        Message.of("Put the new files on the site; ", Setting.PUBLISH, " can do that for you.")),
    OWN_UPLOAD(true, Message.of("Check that your own upload puts the files there.")),
    FAILED_UPLOAD(false, Message.of("The upload failed, and the next run tries again.")),
    UPLOADED_EARLIER(false, CHECK_FOLDER),
    UPLOADED_NOW(true, CHECK_FOLDER);

    private final boolean isRecent;

    @SuppressWarnings("ImmutableEnumChecker") // A message copies its parts.
    private final Message advice;

    Route(boolean isRecent, Message advice) {
      this.isRecent = isRecent;
      this.advice = advice;
    }
  }

  /** An answer that is not the published file. {@code cachedFor} is null unless a cache gave it. */
  private record Mismatch(
      PageUrl url, Path file, FetchResult answer, @Nullable Duration cachedFor) {}

  public LiveCopy(CrawlOptions crawl, Publication publication, NoteFiles notes) {
    this.crawl = crawl;
    this.publication = publication;
    this.notes = notes;
  }

  /**
   * Returns whether the sitemap is served from the host that was crawled. Any other is asked only
   * after an upload.
   */
  public boolean isOnCrawledSite() {
    return crawl.folder() == null
        && !publication.sitemapUrls().isEmpty()
        && SameSite.twins(address(), PageUrl.ofNormalised(crawl.start()));
  }

  /** Returns whether the site serves every file as it was published. */
  public boolean isCurrent() {
    try (Pipeline pipeline = open()) {
      return !publication.sitemapUrls().isEmpty() && firstMismatch(pipeline) == null;
    } catch (InterruptedException e) {
      throw Cancellation.after(e);
    }
  }

  /**
   * Returns what is wrong, each with what to do.
   *
   * @param robots the site's robots.txt, if that is at hand
   */
  public List<Message> faults(@Nullable RobotsTxt robots, Route route) {
    if (publication.sitemapUrls().isEmpty()) {
      return List.of();
    }
    try (Pipeline pipeline = open()) {
      Duration age = ageOfPublication();
      Mismatch mismatch = unexcused(pipeline, age);
      for (Duration pause : route.isRecent ? PAUSES : List.<Duration>of()) {
        if (mismatch != null && pipeline.waits().sleep(pause)) {
          mismatch = unexcused(pipeline, age);
        }
      }
      List<Message> faults = new ArrayList<>();
      Optional.ofNullable(mismatch)
          .map(found -> describe(found, route.advice))
          .ifPresent(faults::add);
      unannounced(pipeline, robots).ifPresent(faults::add);
      return faults;
    } catch (InterruptedException e) {
      throw Cancellation.after(e);
    }
  }

  private Optional<Message> unannounced(Pipeline pipeline, @Nullable RobotsTxt known)
      throws InterruptedException {
    try {
      List<PageUrl> named =
          (known != null ? known : pipeline.robots().of(address()))
              .sitemaps().stream().map(PageUrl::parse).filter(Objects::nonNull).toList();
      return publication.sitemapUrls().stream()
          .map(url -> requireNonNull(PageUrl.parse(url)))
          .filter(
              own ->
                  named.stream()
                      .noneMatch(
                          url ->
                              SameSite.twins(url, own)
                                  && url.pathAndQuery().equals(own.pathAndQuery())))
          .findFirst()
          .map(
              url ->
                  Message.of(
                      "The site's robots.txt does not name the sitemap. Add this line to it: Sitemap: ",
                      url));
    } catch (CrawlException unreadable) {
      // If the site is down, the fault for the sitemap says so already.
      return foundCurrent ? Optional.of(unreadable.message()) : Optional.empty();
    }
  }

  /**
   * Returns the first file that the site serves wrongly, or null. For a day after a change, a stale
   * copy is tolerated if a cache stored it before the change, or if a request that bypasses the
   * cache gets the new file.
   */
  private @Nullable Mismatch unexcused(Pipeline pipeline, Duration age)
      throws InterruptedException {
    Mismatch mismatch = firstMismatch(pipeline);
    if (mismatch == null || mismatch.answer().status() == 0 || age.compareTo(CACHE_DELAY) > 0) {
      return mismatch;
    }
    PageUrl uncached = PageUrl.ofNormalised(mismatch.url() + "?sitewalk=" + crawl.clock().millis());
    boolean delayed =
        (mismatch.cachedFor() != null && mismatch.cachedFor().compareTo(age) > 0)
            || compare(pipeline, uncached, mismatch.file()) == null;
    return delayed ? null : mismatch;
  }

  /** A host may rewrite HTML as it serves it, so only the files for search engines are compared. */
  private @Nullable Mismatch firstMismatch(Pipeline pipeline) throws InterruptedException {
    for (Path file : foundCurrent ? List.<Path>of() : publication.files()) {
      String name = file.getFileName().toString();
      Mismatch mismatch =
          name.endsWith(".html")
              ? null
              : compare(
                  pipeline,
                  requireNonNull(address().resolve("./" + Escapes.normalise(name))),
                  file);
      if (mismatch != null) {
        return mismatch;
      }
    }
    foundCurrent = true;
    return null;
  }

  private static @Nullable Mismatch compare(Pipeline pipeline, PageUrl url, Path file)
      throws InterruptedException {
    Download download =
        Download.of(
            pipeline.unguarded(), url, FetchRequest.Want.FILE, next -> SameSite.host(url, next));
    try (Body body = download.body()) {
      if (body != null && hasSameText(body, file)) {
        return null;
      }
    }
    FetchResult answer = download.result();
    Headers headers =
        answer instanceof FetchResult.Ok ok
            ? ok.headers()
            : answer instanceof FetchResult.HttpError error ? error.headers() : Headers.of();
    int seconds = NumberUtils.toInt(headers.get("Age"));
    return new Mismatch(url, file, answer, seconds > 0 ? Duration.ofSeconds(seconds) : null);
  }

  /** A server may unpack a compressed file on the way. */
  private static boolean hasSameText(Body live, Path file) {
    try (InputStream served = live.open();
        InputStream own = Files.newInputStream(file)) {
      return IOUtils.contentEquals(Unpacked.of(served), Unpacked.of(own));
    } catch (IOException damaged) {
      return false;
    }
  }

  private static Message describe(Mismatch mismatch, Message upload) {
    FetchResult answer = mismatch.answer();

    if (answer instanceof FetchResult.Ok) {
      return Message.of(
          "The sitemap at ",
          mismatch.url(),
          " is not the latest. ",
          mismatch.cachedFor() != null
              ? Message.of("Purge it from the site's cache. If it is still old then: ", upload)
              : upload);
    }
    return answer instanceof FetchResult.HttpError error && error.isGone()
        ? Message.of(
            "There is no sitemap at ", mismatch.url(), " (", answer.describe(), "). ", upload)
        : Message.of(
            "The sitemap at ",
            mismatch.url(),
            " cannot be fetched (",
            new Download(mismatch.url(), answer).fault(),
            "). Check that the site serves it to everyone.");
  }

  /** Returns for how long the sitemap has been as it is. */
  private Duration ageOfPublication() {
    Instant now = crawl.clock().instant();
    try {
      String checksum = publication.checksum();
      String[] note = notes.get(NOTE, address().toString()).split(" ", -1);
      if (note.length == 2 && note[0].equals(checksum)) {
        return Duration.ofSeconds(now.getEpochSecond() - NumberUtils.toLong(note[1]));
      }
      notes.put(NOTE, address().toString(), checksum + " " + now.getEpochSecond());
      return Duration.ZERO;
    } catch (IOException e) {
      throw CrawlException.ofFile("read", publication.files().get(0), e);
    }
  }

  private PageUrl address() {
    return requireNonNull(PageUrl.parse(publication.sitemapUrls().get(0)));
  }

  /** The crawl's login goes to the crawled site alone. */
  private Pipeline open() {
    HttpOptions.Builder http = crawl.http().forAnotherSite();
    boolean own = isOnCrawledSite() || publication.sitemapUrls().isEmpty();
    if (own) {
      crawl.credentials().forEach(header -> http.header(header.getKey(), header.getValue()));
    }
    CrawlOptions options =
        CrawlOptions.from(own ? crawl.start() : address().toString())
            .http(http.insecure(own && crawl.http().insecure()).build())
            .clock(crawl.clock())
            .timer(crawl.timer())
            .build();
    return Pipeline.open(options, null, notice -> {});
  }
}
