package dev.sitewalk.cli.flags;

import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.options.Address;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.options.PageRule;
import dev.sitewalk.options.Split;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.sitemap.ChangeFrequency;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.sitemap.SitemapWriter;
import dev.sitewalk.text.Setting;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to publish. */
public final class SitemapFlags {
  @Option(
      names = {"-o", "--out"},
      paramLabel = "PATH",
      description =
          "The sitemap's folder, or its file (*.xml, *.xml.gz). Default: the current folder.")
  private Path out = Path.of("");

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      split = ",",
      description = "Any of ${COMPLETION-CANDIDATES}, with commas between. Default: xml.")
  private List<Format> formats = new ArrayList<>();

  @Option(names = "--gzip", description = "Compress the XML and text files.")
  private boolean gzip;

  @Option(
      names = "--max-urls-per-file",
      paramLabel = "N",
      description = "Split under an index after this many URLs. Default: 50000.")
  private int maxUrlsPerFile = SitemapOptions.MAX_ENTRIES;

  @Option(
      names = "--split",
      paramLabel = "BY",
      description = "Give each section or language an XML file of its own, under an index.")
  private @Nullable Split split;

  @Option(
      names = "--add-sitemap",
      paramLabel = "URL",
      description = "Add another program's sitemap to the index.")
  private List<String> otherSitemaps = new ArrayList<>();

  @Option(names = "--no-priority", description = "Leave priority out.")
  private boolean noPriority;

  @Option(
      names = "--sitemap-url",
      paramLabel = "URL",
      description = "Where the files will be served. Default: the crawled directory.")
  private @Nullable String sitemapUrl;

  @Option(
      names = "--changefreq",
      paramLabel = "VALUE",
      description = "Give every page this changefreq: ${COMPLETION-CANDIDATES}.")
  private @Nullable ChangeFrequency changefreq;

  @Option(names = "--images", description = "List each page's images.")
  private boolean images;

  @Option(names = "--videos", description = "List each page's videos.")
  private boolean videos;

  @Option(names = "--hreflang", description = "List each page's language versions.")
  private boolean hreflang;

  @Option(names = "--news", description = "Write the last two days' articles to sitemap-news.xml.")
  private boolean news;

  @Option(
      names = "--news-name",
      paramLabel = "TEXT",
      description = "The publication's name. Default: what its pages state.")
  private @Nullable String newsName;

  @Option(
      names = "--news-language",
      paramLabel = "CODE",
      description = "The publication's language. Default: what its pages state.")
  private @Nullable String newsLanguage;

  @Option(
      names = "--force",
      description =
          "Write the sitemap even if most URLs are lost, or the site looks blocked or under maintenance.")
  private boolean force;

  public Path folder() {
    return SitemapOptions.at(out).folder();
  }

  public boolean force() {
    return force;
  }

  public void applyTo(CrawlOptions.Builder crawl) {
    crawl.extensions(new Extensions(extensions(), newsName, newsLanguage));
    crawl.priorities(!noPriority);
    otherSitemaps.forEach(crawl::addSitemap);
    Optional.ofNullable(split).ifPresent(crawl::split);
    if (changefreq != null) {
      crawl.rule(new PageRule("*", null, changefreq));
    }
  }

  /** Returns the options, having checked that they could be published with. */
  public SitemapOptions toOptions() {
    if (maxUrlsPerFile < 1 || maxUrlsPerFile > SitemapOptions.MAX_ENTRIES) {
      throw new UsageException(
          "--max-urls-per-file", "--max-urls-per-file must be from 1 to 50000.");
    }
    if (out.toString().matches("(?i)-|.*\\.(txt|html?|(?<!xml\\.)gz)") && !Files.isDirectory(out)) {
      throw new UsageException(
          "--out",
          "--out takes a folder, or a file named *.xml or *.xml.gz; choose other kinds of file with --format.");
    }
    if ((split != null || !otherSitemaps.isEmpty())
        && !formats.isEmpty()
        && !formats.contains(Format.XML)) {
      String option = split != null ? "--split" : "--add-sitemap";
      throw new UsageException(option, option + " needs an index, which only --format xml has.");
    }
    SitemapOptions options =
        SitemapOptions.at(out).withMaxUrlsPerFile(maxUrlsPerFile).withExtensions(extensions());
    options = gzip ? options.withGzip() : options;
    options = formats.isEmpty() ? options : options.withFormats(Set.copyOf(formats));
    options =
        sitemapUrl == null
            ? options
            : options.withServedFrom(Address.of(sitemapUrl, Setting.SITEMAP_URL).sitemapFolder());
    try {
      SitemapWriter.check(options);
    } catch (FileSystemException e) {
      throw new CrawlException(
              CrawlException.Kind.FILE,
              CrawlException.ofFile("write the sitemap in", options.folder().toAbsolutePath(), e)
                  .message(),
              " Choose another place with --out.")
          .causedBy(e);
    }
    return options;
  }

  private Set<Extension> extensions() {
    Map<Extension, Boolean> flags =
        Map.of(
            Extension.IMAGES,
            images,
            Extension.VIDEOS,
            videos,
            Extension.HREFLANG,
            hreflang,
            Extension.NEWS,
            news);
    return flags.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }
}
