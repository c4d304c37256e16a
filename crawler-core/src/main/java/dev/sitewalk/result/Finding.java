package dev.sitewalk.result;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that a site's owner should fix, or know.
 *
 * @param url the URL concerned, or the site's root if the kind is about the whole site
 * @param pages the other pages concerned: those that hold a link to it, that look like it, or that
 *     has its content now
 * @param links if a link or an image is at fault, how each of those pages holds it; else empty
 * @param places where those pages have it, as far as an audit saw
 * @param status null unless the run was an audit
 */
public record Finding(
    Kind kind,
    String url,
    Message detail,
    List<String> pages,
    List<PageLink> links,
    Set<Place> places,
    @Nullable Status status) {
  /** For a finding that is about no link. */
  public Finding(Kind kind, String url, Message detail, List<String> pages) {
    this(kind, url, detail, pages, List.of(), Set.of(), null);
  }

  /** How a finding compares with the site's last audit. The names are stored. */
  public enum Status {
    NEW,
    STANDING,
    FIXED,
    /** The last audit had it, and this one did not look. */
    UNSEEN;

    /** Returns the name used in files. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How much a finding matters. */
  public enum Severity {
    /** Visitors or search engines get an error. */
    ERROR,
    /** Probably a mistake. */
    WARNING,
    /** Worth knowing. */
    NOTE
  }

  /** What was found, the worst first. Later versions may add kinds. The names are stored. */
  public enum Kind {
    BROKEN_LINK(
        Severity.ERROR, "Broken links", "Correct or remove each link, or redirect its address."),
    LOST_PAGE(
        Severity.ERROR,
        "Live pages that the new site loses",
        "Redirect each to the page that takes its place. If there is none, answer 410."),
    BROKEN_IMAGE(
        Severity.ERROR, "Broken images", "Put the file back, or correct the image's address."),
    FETCH_FAILED(
        Severity.ERROR,
        "Pages that could not be fetched",
        "Check the server's log for these addresses."),
    REDIRECT_LOOP(
        Severity.ERROR,
        "Redirects that never end",
        "Visitors get an error here. Point the redirect at a page."),
    REDIRECT_CHAIN(
        Severity.WARNING,
        "Redirect chains",
        "Link straight to the last address, or redirect there in one step."),
    BROKEN_ANCHOR(
        Severity.WARNING,
        "Links to a part of a page that is not there",
        "Correct what follows the #, or give that part its id back."),
    BAD_CANONICAL(
        Severity.WARNING, "Bad canonicals", "A canonical must name a page that can be indexed."),
    CANONICAL_OUTSIDE_HEAD(
        Severity.WARNING,
        "Pages with a canonical outside <head>, where search engines ignore it",
        "Move the canonical into the head."),
    BARRED_TO_GOOGLEBOT(
        Severity.WARNING,
        "Listed pages that robots.txt bars to Googlebot",
        "Allow these in robots.txt, or take them off the list."),
    TRAP(
        Severity.WARNING,
        "Traps",
        "Search engines waste their visits here too. Bar these addresses in robots.txt, or stop linking to them."),
    LOOKALIKE(
        Severity.WARNING,
        "Pages that look alike",
        "Search engines will keep one of each set. Choose which with a canonical or a redirect."),
    MISSING_TITLE(
        Severity.WARNING,
        "Pages with no title",
        "Give each a title; search engines show it as the result's headline."),
    REPEATED_TITLE(
        Severity.WARNING,
        "Repeated titles",
        "Give each page a title of its own, so that people can tell them apart in search results."),
    ORPHAN(
        Severity.WARNING,
        "Orphans",
        "No link from the start page leads to these; only a seed names them. Link to them, or visitors and search engines will rate them low."),
    INCOMPLETE_EXTENSION(
        Severity.WARNING,
        "Pages whose video, news or hreflang data is incomplete and left out",
        "What lacks a required part is left out of the sitemap."),
    DEAD_SITEMAP_ENTRY(
        Severity.WARNING,
        "Dead entries of the seed sitemap",
        "Redirect those that have a successor."),
    LINK_TO_REDIRECT(
        Severity.NOTE,
        "Links to redirects",
        "Where the move is for good, link straight to the new address."),
    CLOSED_LINK(
        Severity.NOTE,
        "Links to pages that are closed to the crawler",
        "These ask for a login or forbid access. If that is meant, there is nothing to do."),
    UNCHECKED_LINK(
        Severity.NOTE,
        "Links and images that could not be checked",
        "Their servers gave a crawler no clear answer. They may well work in a browser."),
    UNFIT_SITEMAP_ENTRY(
        Severity.NOTE,
        "Entries of the seed sitemap that answer but cannot be listed",
        "The new sitemap leaves these out."),
    MISSED_BY_SITEMAP(
        Severity.NOTE, "Listed pages that the seed sitemap misses", "The new sitemap lists these."),
    DEAD_SEED(Severity.NOTE, "Dead seeds", "Remove these from the seed files, or redirect them."),
    WALL(Severity.ERROR, "Something else answered in the site's place"),
    LOGIN_FORM(Severity.WARNING, "The start page redirects to a login form"),
    NEEDS_RENDERING(Severity.WARNING, "Pages seem to be built with JavaScript"),
    NOFOLLOW_START(Severity.WARNING, "The start page's links are all nofollow"),
    COMMON_CANONICAL(Severity.WARNING, "Most pages name one canonical, or one other host"),
    CANONICAL_ON_TWIN(Severity.WARNING, "Canonicals prefer another spelling of the site's address"),
    BEHIND_LOGIN(Severity.WARNING, "The site was crawled with a login"),
    NEEDS_COOKIE(Severity.WARNING, "Pages answer only with a cookie"),
    REDIRECT_TO_OTHER_PORT(Severity.WARNING, "Redirects lead to another port"),
    UNUSED_SELECTOR(Severity.WARNING, "A selector for content matches on no page"),
    UNCOUNTED_CHANGE(Severity.NOTE, "Some changes were not counted for lastmod"),
    LEARNED_RULE(Severity.NOTE, "What was learned of the site"),
    THIN_PAGES(Severity.NOTE, "Big groups of thin pages are listed"),
    SOFT_404_UNCHECKED(Severity.NOTE, "Pages that say \"not found\" cannot be told from others"),
    TIME_UP(Severity.NOTE, "Time ran out"),
    UNUSED_SEEDS(Severity.NOTE, "Some seeds were not used"),
    NO_DATES(Severity.NOTE, "No page has a lastmod"),
    LOCAL_ADDRESSES(Severity.NOTE, "The addresses work only on this machine"),
    SITE_SITEMAP(Severity.NOTE, "The site's own sitemap gave seeds"),
    FRAGMENT_ROUTES(Severity.WARNING, "Routes after a # cannot be listed"),
    UNUSED_HREFLANG(Severity.NOTE, "Pages name language versions that the sitemap does not"),
    BASELINE(Severity.NOTE, "What the baseline lacked"),
    NOT_LIVE(Severity.WARNING, "Search engines do not get this sitemap");

    private final Severity severity;
    private final String title;
    private final String advice;

    Kind(Severity severity, String title) {
      this(severity, title, "");
    }

    Kind(Severity severity, String title, String advice) {
      this.severity = severity;
      this.title = title;
      this.advice = advice;
    }

    /** Returns how much findings of this kind matter. */
    public Severity severity() {
      return severity;
    }

    /** Returns a heading for them. */
    public String title() {
      return title;
    }

    /** Returns what to do about them. It is empty for a site-wide kind, whose detail says so. */
    public String advice() {
      return advice;
    }

    /** Returns whether it is about the whole site rather than one URL. */
    public boolean isSiteWide() {
      return advice.isEmpty();
    }

    /** Returns the name used in files, such as {@code broken-link}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Returns how much it matters. */
  public Severity severity() {
    return kind.severity();
  }

  /** Says where its links stand, such as "in the footer of 39 pages"; empty if it has none. */
  public String where() {
    if (links.isEmpty()) {
      return "";
    }
    String count = Words.count(links.size(), "page");
    return places.isEmpty() || places.equals(Set.of(Place.CONTENT)) || places.size() > 2
        ? "on " + count
        : places.stream()
            .sorted()
            .map(Place::toString)
            .collect(joining(" or ", "in the ", " of " + count));
  }

  /** Returns this finding once for each page that it concerns, or once if there is none. */
  public Stream<Problem> problems() {
    if (!links.isEmpty()) {
      return links.stream()
          .map(link -> new Problem(kind, url, link.source(), link, detailFor(link), status));
    }
    return pages.isEmpty()
        ? Stream.of(new Problem(kind, url, null, null, detail, status))
        : pages.stream().map(page -> new Problem(kind, url, page, null, detail, status));
  }

  private Message detailFor(PageLink link) {
    return link.target().equals(url)
        ? detail
        : Message.of(detail, "; the link leads there through ", link.target());
  }

  /** Returns this finding with a status. */
  public Finding withStatus(@Nullable Status status) {
    return new Finding(kind, url, detail, pages, links, places, status);
  }
}
