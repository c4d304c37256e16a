package dev.sitewalk.result;

import dev.sitewalk.text.Message;
import java.util.List;
import java.util.Locale;

/**
 * Something that a site's owner should fix, or know.
 *
 * @param url the URL concerned, or the site's root if the kind is about the whole site
 * @param pages the other pages concerned: those that hold a link to it, or that look like it
 */
public record Finding(Kind kind, String url, Message detail, List<String> pages) {
  /** How much a finding matters. */
  public enum Severity {
    /** Visitors or search engines get an error. */
    ERROR,
    /** Probably a mistake. */
    WARNING,
    /** Worth knowing. */
    NOTE
  }

  /** What was found, the worst first. Later versions may add kinds. */
  public enum Kind {
    BROKEN_LINK(
        Severity.ERROR,
        "Broken links",
        "Correct or remove each link, or redirect its address. Links to other sites and nofollow links are not checked."),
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
    UNFIT_SITEMAP_ENTRY(
        Severity.NOTE,
        "Entries of the seed sitemap that answer but cannot be listed",
        "The new sitemap leaves these out."),
    MISSED_BY_SITEMAP(
        Severity.NOTE, "Listed pages that the seed sitemap misses", "The new sitemap lists these."),
    DEAD_SEED(Severity.NOTE, "Dead seeds", "Remove these from the seed files, or redirect them."),
    WALL(Severity.ERROR, "Something else answered in the site's place"),
    LOGIN_FORM(Severity.WARNING, "The start page redirects to a login form"),
    NEEDS_RENDERING(Severity.WARNING, "The site seems to be built with JavaScript"),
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
    UNUSED_SEEDS(Severity.NOTE, "Some seeds were not used"),
    NO_DATES(Severity.NOTE, "No page has a lastmod"),
    LOCAL_ADDRESSES(Severity.NOTE, "The addresses work only on this machine");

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
}
