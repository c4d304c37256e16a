package dev.sitewalk.internal.seed;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.FolderServer;
import dev.sitewalk.internal.fetch.Pipeline;
import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes seeds from the site's own sitemaps: those that robots.txt names or a generator has left,
 * and someone else's that this run would replace. Their pages are remembered, since our sitemap may
 * take their place.
 */
public final class SiteSitemaps {
  private static final String ON_THE_SITE = "seeds of the site's sitemaps";
  private static final String REPLACED = "seeds of the replaced sitemap";

  private final CrawlStore store;
  private final Scope scope;
  private final CrawlOptions options;
  private final Pipeline pipeline;
  private final SeedSet seeds;
  private final Map<String, BitSet> pages = new TreeMap<>();
  private final List<SitemapSource> read = new ArrayList<>();
  private final List<String> covered = new ArrayList<>();
  private final List<Message> warnings = new ArrayList<>();

  /** {@code lastRun} is where the last accepted run has {@link #save}d its pages. */
  public SiteSitemaps(
      CrawlStore store,
      Scope scope,
      CrawlOptions options,
      Pipeline pipeline,
      SeedSet seeds,
      Bucket lastRun) {
    this.store = store;
    this.scope = scope;
    this.options = options;
    this.pipeline = pipeline;
    this.seeds = seeds;
    for (String group : List.of(ON_THE_SITE, REPLACED)) {
      BitSet ids = new BitSet();
      // The site may have moved to https or www. since.
      lastRun
          .column(group)
          .ids()
          .forEach(id -> ids.set(store.intern(scope.site().ownAddress(store.url(id)))));
      pages.put(group, ids);
    }
  }

  /** Returns the URLs that a run has remembered. */
  public static IntStream remembered(Bucket run) {
    return Stream.of(ON_THE_SITE, REPLACED).flatMapToInt(group -> run.column(group).ids());
  }

  /** Has the next run take these pages as those of a sitemap that ours has replaced. */
  public static void remember(Bucket run, IntStream ids) {
    run.setColumn(REPLACED, IntColumn.of(ids));
  }

  /**
   * Offers the pages of a sitemap that speaks for the whole site, in place of those that {@link
   * #read} finds.
   */
  public void offer(IntStream ids) {
    int[] pages = ids.toArray();
    IntStream.of(pages).forEach(seeds::addOffered);
    if (pages.length > 0) {
      covered.add(scope.site().root().toString());
    }
  }

  /**
   * Reads the sitemaps. A limit on depth asks for the pages near the start alone, so then none is
   * read.
   *
   * @param ownNames the files that we have published, since a text sitemap cannot say who wrote it
   */
  public void read(RobotsTxt robots, @Nullable SitemapOptions target, Set<String> ownNames)
      throws InterruptedException {
    if (!options.siteSitemap()
        || (options.maxDepth() != CrawlOptions.UNLIMITED && options.folder() == null)) {
      return;
    }
    read(ON_THE_SITE, onTheSite(robots), ownNames);
    read(REPLACED, target == null ? List.of() : inTheWay(target), ownNames);
    pages.values().stream()
        .flatMapToInt(BitSet::stream)
        .filter(id -> scope.exclusion(store.url(id)) == null)
        .forEach(seeds::addOffered);
  }

  /** Returns the addresses of the folders that someone else's sitemap speaks for. */
  public List<String> coveredFolders() {
    return covered;
  }

  public List<Message> warnings() {
    return warnings;
  }

  /**
   * Says what the sitemaps added. {@code isOrphan} tells the listed pages that no link leads to.
   */
  public List<Message> note(IntPredicate isOrphan) {
    long added =
        pages.values().stream().flatMapToInt(BitSet::stream).filter(isOrphan).distinct().count();
    if (read.isEmpty() && added == 0) {
      return List.of();
    }
    return List.of(
        Message.of(
            read.isEmpty()
                ? "The sitemap that the site had before"
                : "The site's own sitemap, "
                    + Words.cut(
                        Collections.min(
                                read, Comparator.comparingInt(source -> source.toString().length()))
                            .toString(),
                        300)
                    + ", was read as a seed sitemap. It",
            " added ",
            added == 0 ? "no page" : Words.count(added, "page") + " that no link leads to",
            ". ",
            Setting.NO_SITE_SITEMAP,
            " goes by links alone."));
  }

  public void save(Bucket run, IntPredicate mayBeListed) {
    pages.forEach(
        (group, ids) -> run.setColumn(group, IntColumn.of(ids.stream().filter(mayBeListed))));
  }

  /**
   * Reads a group of sitemaps. Their pages are added to the remembered ones, and replace them only
   * if every sitemap was read in full and none is sitewalk's own.
   */
  private void read(String group, List<SitemapSource> sources, Set<String> ownNames)
      throws InterruptedException {
    BitSet remembered = requireNonNull(pages.get(group));
    BitSet found = new BitSet();
    boolean whole = !sources.isEmpty();
    for (SitemapSource source : sources) {
      BitSet own = new BitSet();
      String name = source.toString().replaceFirst(".*[/\\\\]", "");
      boolean ours = name.contains(".txt") && ownNames.contains(name);
      whole &= !ours && readInto(own, source);
      if (!own.isEmpty()) {
        read.add(source);
      }
      if (source instanceof SitemapSource.Remote remote
          && (!own.isEmpty() || !remembered.isEmpty())) {
        covered.add(remote.url().origin() + remote.url().directory());
      }
      found.or(own);
    }
    found.stream()
        .filter(id -> scope.exclusion(store.url(id)) == null)
        .forEach(seeds.inSitemaps()::set);
    if (whole && !found.isEmpty()) {
      remembered.clear();
    }
    remembered.or(found);
  }

  /** Returns false if the sitemap is ours, or could not be read whole. */
  private boolean readInto(BitSet ids, SitemapSource source) throws InterruptedException {
    Site site = scope.site();
    List<String> faults = new ArrayList<>();
    SitemapSeeds reader =
        SitemapSeeds.ofOthers(
            site,
            pipeline.once(),
            text -> {
              PageUrl page = site.pageOfEntry(text);
              if (page != null) {
                ids.set(store.intern(page));
              }
            },
            (part, fault) -> faults.add(Words.cut(part, 300) + " (" + fault.why() + ")"));
    try {
      SitemapSeeds.Missing missing = reader.read(source);
      // Our own sitemap is named in robots.txt before it is first uploaded.
      if (missing != null && !missing.notFound()) {
        faults.add(source + " (" + missing.why() + ")");
      }
      faults.stream()
          .findFirst()
          .ifPresent(
              fault ->
                  warnings.add(
                      Message.of("A sitemap of the site was not read for seeds: ", fault, ".")));
      return missing == null && faults.isEmpty() && !reader.hasMetOurs();
    } catch (CrawlException e) {
      if (e.kind() == CrawlException.Kind.STATE_UNWRITABLE) {
        throw e;
      }
      warnings.add(Message.of("A sitemap of the site was not read for seeds. ", e.message()));
      return false;
    }
  }

  /**
   * Returns the sitemaps that robots.txt names or the build folder has. It skips those that our
   * index links to, and those that the user gave as seeds.
   */
  private List<SitemapSource> onTheSite(RobotsTxt robots) {
    Site site = scope.site();
    Function<Stream<String>, Stream<PageUrl>> addresses =
        urls -> urls.map(PageUrl::parse).filter(Objects::nonNull).map(site::ownAddress);
    Set<PageUrl> passedOver =
        addresses
            .apply(
                Stream.concat(
                    options.otherSitemaps().stream(), options.seeds().sitemaps().stream()))
            .collect(Collectors.toSet());
    boolean auto = options.seeds().sitemaps().stream().anyMatch(SeedLoader::isAuto);
    FolderServer folder = pipeline.folder();
    return Stream.concat(
            addresses.apply(auto ? Stream.empty() : robots.sitemaps().stream()),
            folder == null ? Stream.empty() : folder.files().sitemaps().stream())
        .filter(url -> url.origin().equals(site.root().origin()) && !passedOver.contains(url))
        .distinct()
        .<SitemapSource>map(SitemapSource.Remote::new)
        .toList();
  }

  /** Nobody else's HTML file is ever replaced. */
  private static List<SitemapSource> inTheWay(SitemapOptions target) {
    return target.formats().stream()
        .filter(format -> format != Format.HTML)
        .sorted()
        .map(target::file)
        .filter(Files::isRegularFile)
        .<SitemapSource>map(SitemapSource.Local::new)
        .toList();
  }
}
