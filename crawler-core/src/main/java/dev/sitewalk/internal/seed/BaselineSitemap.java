package dev.sitewalk.internal.seed;

import dev.sitewalk.internal.fetch.FolderServer;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.page.Dates;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.sitemap.W3cDate;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pages that a baseline's sitemap lists, whoever wrote it, and their dates as it spells them.
 */
public final class BaselineSitemap {
  private static final int LONGEST_DATE = 64;

  private final CrawlStore store;
  private final Site site;
  private final Set<PageUrl> asked = new HashSet<>();
  private final BitSet pages = new BitSet();
  private final List<Message> notes = new ArrayList<>();

  /** Each date is a line here, since a million strings would not fit a small heap. */
  private final StringBuilder dates = new StringBuilder("\n");

  private final IntColumn startsOfDates = new IntColumn();
  private boolean hasEntries;
  private boolean ours;

  private BaselineSitemap(CrawlStore store, Site site) {
    this.store = store;
    this.site = site;
  }

  /**
   * Reads those that robots.txt names, or else the first at a usual address.
   *
   * @param target the sitemap that is about to be written, whose name is one more place to look
   * @throws CrawlException if one is neither there nor clearly "not found"
   */
  public static BaselineSitemap read(
      CrawlStore store,
      Site site,
      RobotsTxt robots,
      Pipeline pipeline,
      @Nullable SitemapOptions target)
      throws InterruptedException {
    BaselineSitemap live = new BaselineSitemap(store, site);
    SitemapSeeds reader =
        SitemapSeeds.withDates(
            site, pipeline.announced(), live::addPage, live::addDate, live::notePart);
    live.read(reader, SeedLoader.namedIn(robots, site));
    for (PageUrl usual : live.usualAddresses(pipeline.folder(), target)) {
      if (live.pages.isEmpty()) {
        live.read(reader, List.of(usual));
      }
    }
    live.ours = reader.hasMetOurs();
    return live;
  }

  public IntStream pages() {
    return pages.stream();
  }

  public boolean has(int id) {
    return pages.get(id);
  }

  public boolean isEmpty() {
    return pages.isEmpty();
  }

  /** Returns whether sitewalk wrote it. */
  public boolean isOurs() {
    return ours;
  }

  /** Says which of its parts are missing. */
  public List<Message> notes() {
    return notes;
  }

  /** A date that search engines could not read gets the usual spelling. */
  public @Nullable W3cDate dateOf(int id) {
    int start = startsOfDates.get(id);
    String text = start == 0 ? null : dates.substring(start, dates.indexOf("\n", start));
    W3cDate valid = text == null ? null : W3cDate.parse(text);
    return valid != null ? valid : Dates.parse(text);
  }

  private List<PageUrl> usualAddresses(
      @Nullable FolderServer folder, @Nullable SitemapOptions target) {
    Stream<PageUrl> own =
        Stream.ofNullable(target)
            .map(
                options ->
                    PageUrl.parse(
                        site.sitemapFolder(options) + options.file(Format.XML).getFileName()))
            .filter(Objects::nonNull)
            .map(site::crawledAddress)
            .filter(url -> url.origin().equals(site.root().origin()));
    return Stream.of(
            own,
            SeedLoader.usualAddresses(site).stream(),
            folder == null ? Stream.<PageUrl>empty() : folder.files().sitemaps().stream())
        .flatMap(each -> each)
        .toList();
  }

  /**
   * One of several may be empty, as a news sitemap often is. If all are, a login form or a holding
   * page may have answered.
   */
  private void read(SitemapSeeds reader, List<PageUrl> urls) throws InterruptedException {
    PageUrl empty = null;
    for (PageUrl url : urls.stream().filter(asked::add).toList()) {
      hasEntries = false;
      SitemapSeeds.Missing missing = reader.read(new SitemapSource.Remote(url));
      if (missing != null && !missing.notFound()) {
        throw unreadable(url.toString(), missing.why());
      }
      empty = empty == null && missing == null && !hasEntries ? url : empty;
    }
    if (empty != null && pages.isEmpty()) {
      throw unreadable(empty.toString(), "it answers, but with no sitemap");
    }
  }

  private void notePart(String part, SitemapSeeds.Missing missing) {
    if (!missing.notFound()) {
      throw unreadable(Words.cut(part, 300), missing.why());
    }
    hasEntries = true;
    if (notes.isEmpty()) {
      notes.add(
          Message.of(
              "A part of the live sitemap is missing, so its dates are not known: ",
              Words.cut(part, 300),
              "."));
    }
  }

  private static CrawlException unreadable(String sitemap, String why) {
    return new CrawlException(
        CrawlException.Kind.SITE,
        "Cannot read ",
        sitemap,
        ": ",
        why,
        ". Only a 404 says that there is none.");
  }

  private void addPage(String address) {
    int id = idOf(address);
    if (id != 0) {
      pages.set(id);
    }
  }

  private void addDate(String address, String date) {
    int id = idOf(address);
    if (id != 0 && date.length() <= LONGEST_DATE) {
      startsOfDates.set(id, dates.length());
      dates.append(date).append('\n');
    }
  }

  /** Returns 0 for anything but a page of the site. */
  private int idOf(String address) {
    PageUrl page = site.pageOfEntry(address);
    hasEntries =
        hasEntries
            || (address.matches("(?is)https?://.*|/[\\w-].*")
                && site.publicRoot().resolve(address) != null);
    return page == null ? 0 : store.intern(page);
  }
}
