package dev.sitewalk.internal.seed;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.fetch.Fetcher;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.Seeds;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.BomText;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads every source of seeds into the store. */
public final class SeedLoader {

  private final CrawlStore store;
  private final Site site;
  private final SeedSet seeds = new SeedSet();
  private final List<Message> warnings = new ArrayList<>();

  private interface SeedReader {
    void read(InputStream in, SeedCollector collector) throws IOException;
  }

  public SeedLoader(CrawlStore store, Site site) {
    this.store = store;
    this.site = site;
  }

  /** Refuses seed files that cannot be opened, before any request is made. */
  public static void check(Seeds options) {
    Stream<Path> sitemaps =
        options.sitemaps().stream()
            .filter(typed -> !isAuto(typed))
            .map(typed -> SitemapSource.of(typed, Setting.SEED_SITEMAP))
            .flatMap(
                source ->
                    source instanceof SitemapSource.Local local
                        ? Stream.of(local.file())
                        : Stream.empty());
    Stream.concat(
            Stream.concat(options.urlLists().stream(), options.logs().stream())
                .filter(file -> !isStandardInput(file)),
            sitemaps)
        .forEach(
            file -> {
              if (!Files.isReadable(file) || Files.isDirectory(file)) {
                throw new CrawlException(
                    CrawlException.Kind.SEEDS,
                    "Cannot read the seed file "
                        + file
                        + ": "
                        + (!Files.exists(file)
                            ? "there is no such file."
                            : Files.isDirectory(file) ? "it is a folder." : "permission denied."));
              }
            });
  }

  static boolean isAuto(String typed) {
    return typed.equalsIgnoreCase("auto");
  }

  private static boolean isStandardInput(Path file) {
    return file.equals(Seeds.STANDARD_INPUT);
  }

  public void read(Seeds options, RobotsTxt robots, Pipeline pipeline) throws InterruptedException {
    for (Path file : options.urlLists()) {
      readFile(file, (in, collector) -> UrlList.read(in, file.toString(), collector));
    }
    for (String typed : options.sitemaps()) {
      readSitemap(typed, robots, isAuto(typed) ? pipeline.announced() : pipeline.unguarded());
    }
    if (!options.logs().isEmpty()) {
      AccessLogs logs = new AccessLogs(site, options, store.newDistinctCounter());
      options
          .logs()
          .forEach(
              file -> readFile(file, (in, collector) -> logs.read(BomText.reader(in), collector)));
      logs.finish(this::add).ifPresent(warnings::add);
    }
  }

  public void read(List<String> urls) {
    SeedCollector collector = new SeedCollector("The list of seed URLs", site, this::add);
    IntStream.range(0, urls.size()).forEach(line -> collector.offer(urls.get(line), line + 1));
    if (!urls.isEmpty()) {
      collector.finish("line").ifPresent(warnings::add);
    }
  }

  public void add(PageUrl url) {
    seeds.addNamed(store.intern(url));
  }

  public SeedSet set() {
    return seeds;
  }

  public List<Message> warnings() {
    return warnings;
  }

  private void readFile(Path file, SeedReader reader) {
    SeedCollector collector =
        new SeedCollector(
            isStandardInput(file) ? "Standard input" : file.toString(), site, this::add);
    try (InputStream in =
        isStandardInput(file)
            ? CloseShieldInputStream.wrap(System.in)
            : new FileInputStream(file.toFile())) {
      reader.read(Unpacked.of(in), collector);
    } catch (IOException e) {
      throw CrawlException.ofFile("read", file, e);
    }
    collector.finish("line").ifPresent(warnings::add);
  }

  private void readSitemap(String typed, RobotsTxt robots, Fetcher fetcher)
      throws InterruptedException {
    boolean auto = isAuto(typed);
    List<SitemapSource> sources =
        auto ? announced(robots) : List.of(SitemapSource.of(typed, Setting.SEED_SITEMAP));
    SeedCollector collector =
        new SeedCollector(
            sources.stream().map(Object::toString).collect(joining(", ")),
            site,
            url -> {
              add(url);
              seeds.inSitemaps().set(store.intern(url));
            });
    SitemapSeeds reader = SitemapSeeds.ofAny(site, fetcher, collector);
    boolean found = false;
    for (SitemapSource source : sources) {
      SitemapSeeds.Missing missing = reader.read(source);
      found |= missing == null;
      if (missing != null && !auto) {
        throw new CrawlException(
            CrawlException.Kind.SEEDS,
            "Cannot fetch the sitemap " + source + ": " + missing.why() + "; check the address.");
      } else if (missing != null) {
        warnings.add(
            Message.of(
                Setting.SEED_SITEMAP,
                " auto found no sitemap at ",
                source,
                " (",
                missing.why(),
                ")."));
      }
    }
    if (found) {
      collector.finish("URL").ifPresent(warnings::add);
    }
  }

  private List<SitemapSource> announced(RobotsTxt robots) {
    List<PageUrl> named = namedIn(robots, site);
    return (named.isEmpty() ? usualAddresses(site) : named)
        .stream().<SitemapSource>map(SitemapSource.Remote::new).toList();
  }

  static List<PageUrl> namedIn(RobotsTxt robots, Site site) {
    return robots.sitemaps().stream()
        .map(PageUrl::parse)
        .filter(Objects::nonNull)
        .map(site::ownAddress)
        .toList();
  }

  /** Returns where a sitemap is looked for if robots.txt names none. */
  static List<PageUrl> usualAddresses(Site site) {
    return Stream.of(site.root().origin() + "/", site.root().toString())
        .distinct()
        .map(folder -> PageUrl.ofNormalised(folder + "sitemap.xml"))
        .toList();
  }
}
