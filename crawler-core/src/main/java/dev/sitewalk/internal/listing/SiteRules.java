package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.internal.url.Site;

/**
 * The rules that a run applied. They are stored with it, so that its verdicts can be explained
 * later.
 */
public record SiteRules(CrawlSettings settings, RobotsTxt robots, Scope scope) {
  public static SiteRules of(CrawlSettings settings, PageUrl root, RobotsTxt robots) {
    return new SiteRules(settings, robots, settings.scope(root, robots));
  }

  static SiteRules load(Bucket bucket) {
    PageUrl root = PageUrl.ofNormalised(bucket.text("root"));
    return of(CrawlSettings.load(bucket), root, RobotsTxt.parse(root, bucket.text("robots")));
  }

  void save(Bucket bucket) {
    settings.save(bucket);
    bucket.set("root", site().root());
    bucket.set("robots", robots.text());
  }

  public Site site() {
    return scope.site();
  }
}
