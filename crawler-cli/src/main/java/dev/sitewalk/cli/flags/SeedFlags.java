package dev.sitewalk.cli.flags;

import dev.sitewalk.options.Seeds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Where to find pages that no link reaches. */
final class SeedFlags {
  @Option(
      names = "--seed-urls",
      paramLabel = "FILE|-",
      description = "Also crawl these: a URL or path a line, or a CSV or TSV export.")
  private List<Path> urlLists = new ArrayList<>();

  @Option(
      names = "--seed-sitemap",
      paramLabel = "FILE|URL|auto",
      description = "Also crawl a sitemap's or feed's URLs. auto: what robots.txt names.")
  private List<String> sitemaps = new ArrayList<>();

  @Option(
      names = "--no-site-sitemap",
      description =
          "Take no seeds from the sitemaps that robots.txt names, or from the one being replaced.")
  private boolean noSiteSitemap;

  @Option(
      names = "--seed-log",
      paramLabel = "FILE",
      description = "Also crawl the pages in an access log.")
  private List<Path> logs = new ArrayList<>();

  @Option(
      names = "--seed-log-clients",
      paramLabel = "N",
      description = "Take a logged URL only if N clients asked for it. Default: 3.")
  private int logClients = Seeds.NONE.logClients();

  @Option(
      names = "--seed-log-param",
      paramLabel = "NAME",
      split = ",",
      description = "Allow this query parameter in logged URLs. Default: none.")
  private List<String> logParams = new ArrayList<>();

  boolean siteSitemap() {
    return !noSiteSitemap;
  }

  Seeds toOptions() {
    return new Seeds(urlLists, sitemaps, logs, logClients, logParams);
  }
}
