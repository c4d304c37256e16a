package dev.sitewalk.internal.url;

import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Verdict;
import dev.sitewalk.sitemap.SitemapEntry;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Admits a URL to the crawl, or names the reason not to. */
public final class Scope {
  private static final Pattern SIGN_OUT =
      Pattern.compile(
          "(?i)(?:[^a-z]|user|do)(?:log|sign)[-_]?(?:out|off)(?:\\.\\w+)?(?:$|[/?&=;])");

  private final Site site;
  private final List<UrlGlob> include;
  private final List<UrlGlob> exclude;
  private final List<UrlGlob> unlist;
  private final List<UrlGlob> keep;
  private final boolean loggedIn;
  private final Predicate<PageUrl> robotsAllow;

  public Scope(
      Site site,
      List<String> include,
      List<String> exclude,
      List<String> unlist,
      List<String> keep,
      boolean loggedIn,
      Predicate<PageUrl> robotsAllow) {
    this.site = site;
    this.include = include.stream().map(UrlGlob::of).toList();
    this.exclude = exclude.stream().map(UrlGlob::of).toList();
    this.unlist = unlist.stream().map(UrlGlob::of).toList();
    this.keep = keep.stream().map(UrlGlob::of).toList();
    this.loggedIn = loggedIn;
    this.robotsAllow = robotsAllow;
  }

  public Site site() {
    return site;
  }

  public boolean loggedIn() {
    return loggedIn;
  }

  /** Returns why the URL must not be fetched, or null if it may be. */
  public @Nullable Reason refusal(PageUrl url) {
    if (!site.contains(url)) {
      return Reason.OUT_OF_SCOPE;
    }
    if (site.publicAddress(url).length() > SitemapEntry.MAX_URL_LENGTH) {
      return Reason.TOO_LONG;
    }
    if (exclusion(url) != null) {
      return Reason.EXCLUDED;
    }
    if (signsOut(url)) {
      return Reason.SIGN_OUT;
    }
    return robotsAllow.test(url) ? null : Reason.ROBOTS;
  }

  /** Returns whether asking for a URL would end the crawl's login. */
  public boolean signsOut(PageUrl url) {
    return loggedIn && SIGN_OUT.matcher(url.pathAndQuery()).find();
  }

  /** Returns how the user's patterns exclude the URL, or null if they do not. */
  public @Nullable Verdict exclusion(PageUrl url) {
    UrlGlob excluded = UrlGlob.firstMatch(exclude, url);
    if (excluded != null) {
      return new Verdict.Excluded(excluded.toString());
    }
    return include.isEmpty() || UrlGlob.firstMatch(include, url) != null
        ? null
        : new Verdict.NotIncluded(include.stream().map(UrlGlob::toString).toList());
  }

  /** Returns the pattern that keeps the URL off the list, or null. */
  public @Nullable UrlGlob unlisting(PageUrl url) {
    return UrlGlob.firstMatch(unlist, url);
  }

  /** Returns whether the user says that a URL is a page, whatever it looks like. */
  public boolean keeps(PageUrl url) {
    return site.parameters().keepsAnyOf(url) || UrlGlob.firstMatch(keep, url) != null;
  }
}
