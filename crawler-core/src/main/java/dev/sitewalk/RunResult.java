package dev.sitewalk;

import dev.sitewalk.compare.Coverage;
import dev.sitewalk.internal.history.RunLog;
import dev.sitewalk.internal.insight.AnnouncedSitemaps;
import dev.sitewalk.internal.insight.Changes;
import dev.sitewalk.internal.insight.Explainer;
import dev.sitewalk.internal.insight.Findings;
import dev.sitewalk.internal.insight.Folder;
import dev.sitewalk.internal.insight.LinkFindings;
import dev.sitewalk.internal.insight.PageQueries;
import dev.sitewalk.internal.insight.PatternPreview;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.TypedUrl;
import dev.sitewalk.internal.url.UrlGlob;
import dev.sitewalk.options.Check;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.ChangedPage;
import dev.sitewalk.result.Explanation;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Inlink;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.PageFilter;
import dev.sitewalk.result.PageKind;
import dev.sitewalk.result.PageLink;
import dev.sitewalk.result.Problem;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Run;
import dev.sitewalk.result.Section;
import dev.sitewalk.result.Summary;
import dev.sitewalk.result.Wall;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one finished run found. It never changes, even while a later run crawls.
 *
 * <p>Its lists are views: they know their size, and read an item from the state only when it is
 * asked for, so {@link List#subList} pages through millions. They work for as long as the {@link
 * Crawl} or {@link StoredSite} is open, and on its thread.
 */
public final class RunResult {
  private final SiteState state;
  private final Listing listing;
  private final PageQueries pages;
  private final Findings findings;
  private @Nullable Summary summary;

  RunResult(SiteState state, Listing listing) {
    this.state = state;
    this.listing = listing;
    this.pages = new PageQueries(listing);
    this.findings = new Findings(listing);
  }

  /** Returns the address that the sitemap covers. */
  public String site() {
    return listing.site().publicRoot().toString();
  }

  /** Returns the run's entry in the site's history. */
  public Run run() {
    return new RunLog(state).get(listing.store().run());
  }

  /** Returns the run in numbers. */
  public Summary summary() {
    if (summary == null) {
      summary = pages.summary();
    }
    return summary;
  }

  /** Returns {@link Summary#leftOut}, which by itself is quicker to count. */
  public Map<Reason, Integer> leftOut() {
    return pages.leftOut();
  }

  /** Returns {@link Summary#warnings}, for showing with your own names for settings. */
  public List<Message> warnings() {
    return findings.warnings();
  }

  /**
   * Returns what answered in the place of pages or robots.txt: firewalls, holding pages and the
   * like.
   */
  public List<Wall> walls() {
    return listing.observations().walls();
  }

  /** Returns the site's kinds of page, those that took the most requests first. */
  public List<PageKind> kinds() {
    return listing.observations().kinds().stream()
        .sorted(
            Comparator.comparingInt(PageKind::fetched).thenComparingInt(PageKind::met).reversed())
        .toList();
  }

  /** Returns some of the URLs met, in URL order. */
  public List<PageDetails> pages(PageFilter filter) {
    return pages.pages(filter);
  }

  /** Streams what {@link #pages} would return, which is quicker for reading them all. */
  public void forEachPage(PageFilter filter, Consumer<PageDetails> action) {
    pages.forEach(filter, action);
  }

  /**
   * Returns the URLs whose entries differ in one way from the last published sitemap, in URL order.
   */
  public List<PageDetails> changes(Change change) {
    return pages(PageFilter.ALL.withChange(change));
  }

  /**
   * Returns what is known of a URL under any of the site's names, or nothing if the run did not
   * meet it.
   */
  public Optional<PageDetails> page(String url) {
    int id = listing.find(parse(url));
    return id == 0 ? Optional.empty() : Optional.of(listing.details(id));
  }

  /** Says why a URL is, or is not, listed. */
  public Explanation explain(String url) {
    return new Explainer(listing).explain(parse(url));
  }

  /** Returns the pages that link to a URL, in URL order. */
  public List<Inlink> inlinks(String url) {
    return pages.inlinks(listing.find(parse(url)));
  }

  /**
   * Returns the findings of one kind. Where links are at fault, the most linked URL comes first.
   */
  public List<Finding> findings(Finding.Kind kind) {
    return findings.of(kind);
  }

  /** Returns the last audit's findings of one kind that this audit shows to be gone. */
  public List<Finding> fixed(Finding.Kind kind) {
    return findings.fixed(kind);
  }

  /**
   * Returns one of its findings once for each link at fault, of which a page may have several, or
   * else for each page that it concerns.
   */
  public Stream<Problem> problemsOf(Finding finding) {
    return findings.problemsOf(finding);
  }

  /** Streams the {@link #problemsOf} every finding, and then the {@link #fixed} ones. */
  public void forEachProblem(Consumer<Problem> action) {
    findings.forEachProblem(action);
  }

  /** Streams the links of every page that was fetched. A link that a page repeats comes once. */
  public void forEachLink(Consumer<PageLink> action) {
    new LinkFindings(listing).forEachLink(action);
  }

  /** Returns the {@link #inlinks} of a URL as their pages hold them. */
  public List<PageLink> linksTo(String url) {
    return new LinkFindings(listing).linksTo(listing.find(parse(url)));
  }

  /**
   * Returns every link from the same page to the same target, of which {@link #linksTo} gives one.
   */
  public List<PageLink> linksLike(PageLink link) {
    return new LinkFindings(listing).linksLike(link, listing.find(parse(link.target())));
  }

  /** Returns whether the run was an audit, and so knows links' texts and looked at titles. */
  public boolean isAudit() {
    return listing.isAudit();
  }

  /** Returns whether there was an audit before this one, so that a new finding is news. */
  public boolean hasEarlierAudit() {
    return new Results(state).hadEarlierAudit(listing.store().run());
  }

  /** Returns whether its changes are counted against a baseline, rather than an earlier run. */
  public boolean isAgainstBaseline() {
    return new Results(state).isAgainstBaseline(listing.store().run());
  }

  /** Returns up to 300 of each kind of {@link #changes}, with their causes; removals first. */
  public List<ChangedPage> someChanges() {
    return Changes.of(listing);
  }

  /** Returns what was checked besides the site's own pages. */
  public Set<Check> checks() {
    return new Results(state).checks(listing.store().run());
  }

  /** Returns whether a limit kept some pages from being fetched in this run. */
  public boolean isCutShort() {
    return listing.verdicts().isCutShort() || listing.ranOutOfTime();
  }

  /** Names the limits that can have done so, if the run {@link #isCutShort}. */
  public Message limits() {
    return listing.limits();
  }

  /**
   * Returns the listed pages that the patterns or the limit on clicks of other options would take
   * out: those that match, and those that only they lead to.
   */
  public List<PageDetails> lostWith(CrawlOptions options) {
    return new PatternPreview(listing, options).lost();
  }

  /**
   * Returns the URLs that match a pattern, written as in robots.txt, in the order of their
   * addresses.
   */
  public List<PageDetails> pagesMatching(String pattern) {
    return new PageQueries(listing).matching(UrlGlob.of(UrlGlob.check(pattern, Setting.INCLUDE)));
  }

  /** Returns the site's largest folders, four levels down. */
  public Section sections() {
    return Folder.tree(listing);
  }

  /**
   * Returns how many listed pages lie at each click depth. The last count is for {@link
   * Coverage#DEEPEST} clicks or more.
   */
  public List<Integer> depths() {
    return pages.depths();
  }

  /** Returns those of a publication's addresses that robots.txt does not name yet. */
  public List<String> missingFromRobotsTxt(Publication publication) {
    return new AnnouncedSitemaps(listing, publication.sitemapUrls()).missing();
  }

  /** Returns the other sitemaps that robots.txt names, unless the run took seeds from a sitemap. */
  public List<String> unreadSitemaps(Publication publication) {
    return new AnnouncedSitemaps(listing, publication.sitemapUrls()).unread();
  }

  static PageUrl parse(String url) {
    return TypedUrl.parse(url, Setting.START).url();
  }
}
