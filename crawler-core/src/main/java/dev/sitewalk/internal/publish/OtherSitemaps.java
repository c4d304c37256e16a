package dev.sitewalk.internal.publish;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Setting;

/** Which sitemaps of other programs our index may name. */
public final class OtherSitemaps {
  private OtherSitemaps() {}

  /** Refuses one that search engines would not take from the index. */
  public static void check(CrawlOptions crawl, SitemapOptions target, Site site) {
    String folder = site.sitemapFolder(target);
    for (String url : crawl.otherSitemaps()) {
      if (!url.startsWith(String.valueOf(PageUrl.parse(folder)))) {
        throw new CrawlException(
            CrawlException.Kind.OTHER,
            Setting.ADD_SITEMAP,
            " ",
            url,
            " is not under ",
            folder,
            ", and an index may name only sitemaps in its own folder or below. Name it in robots.txt instead, or correct ",
            Setting.SITEMAP_URL,
            ".");
      }
    }
  }
}
