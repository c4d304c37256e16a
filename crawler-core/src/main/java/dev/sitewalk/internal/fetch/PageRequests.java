package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.Verdict;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which of a rendered page's own requests are made. A crawl changes nothing, and is no visit. */
final class PageRequests {
  /** POST is how many pages ask for their data. */
  private static final Set<String> METHODS = Set.of("GET", "HEAD", "OPTIONS", "POST");

  /** Where the usual counters of visits collect theirs. */
  private static final Pattern COUNTER =
      Pattern.compile(
          "https?://[^/]+(/([gjr]/)?collect|/api/event|/cdn-cgi/rum|/_vercel/(speed-)?insights/(view|event|vitals)|(/[^?]*)?/(matomo|piwik)\\.php)(\\?.*)?");

  private final PageUrl site;
  private final Scope patterns;
  private final Robots robots;
  private final boolean obeysRobots;
  private final Consumer<Message> notices;
  private final AtomicBoolean told = new AtomicBoolean();

  PageRequests(CrawlOptions options, Robots robots, Consumer<Message> notices) {
    this.site = PageUrl.ofNormalised(options.start());
    this.patterns =
        new Scope(
            new Site(site, null, new ParameterFilter(List.of())),
            options.include(),
            options.exclude(),
            List.of(),
            List.of(),
            !options.credentials().isEmpty(),
            url -> true);
    this.robots = robots;
    this.obeysRobots = !options.ignoreRobots();
    this.notices = notices;
  }

  PageUrl site() {
    return site;
  }

  boolean isOwn(Resources.Need need) {
    return SameSite.twins(need.url(), site) || need.url().origin().equals(need.page().origin());
  }

  boolean allows(Resources.Need need) throws InterruptedException {
    boolean disguised =
        need.headers().keySet().stream()
            .anyMatch(name -> name.matches("(?i)x-(http-)?method(-override)?"));
    if (!METHODS.contains(need.method())
        || disguised
        || COUNTER.matcher(need.url().toString()).matches()) {
      return false;
    }
    Message cause = isOwn(need) ? refusal(need) : null;
    if (cause != null && need.method().equals("GET") && !told.getAndSet(true)) {
      notices.accept(
          Message.of(
              Words.cut(need.page().toString(), 300),
              " is rendered without ",
              Words.cut(need.url().pathAndQuery(), 300),
              ": ",
              cause,
              ". Other pages may lack scripts or data in the same way."));
    }
    return cause == null;
  }

  /**
   * Included patterns name pages, whose scripts and data lie elsewhere, so they bar only a POST.
   */
  private @Nullable Message refusal(Resources.Need need) throws InterruptedException {
    Verdict exclusion = patterns.exclusion(need.url());
    if (exclusion instanceof Verdict.Excluded
        || (exclusion != null && need.method().equals("POST"))) {
      return exclusion.cause();
    }
    if (patterns.signsOut(need.url())) {
      return new Verdict.SignOut().cause();
    }
    RobotsTxt rules = obeysRobots ? robots.of(need.url()) : null;
    return rules == null || rules.allows(need.url())
        ? null
        : Message.of(rules.ruleAgainst(need.url()));
  }
}
