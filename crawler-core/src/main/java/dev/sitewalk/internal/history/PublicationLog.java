package dev.sitewalk.internal.history;

import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.SiteRules;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.PublishedSitemap;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Message;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The last publication of each target. A target is an output folder and a sitemap's name in it. */
public record PublicationLog(SiteState state) {
  /** Stands for the one publication of format 1, which did not record its target. */
  static final String UNKNOWN_TARGET = "unknown";

  /** Stands for what a baseline had published, until a sitemap of ours takes its place. */
  private static final String BASELINE = "baseline";

  private static final String KIND = "publication";
  private static final int KEPT = 32;

  /** One target's last publication. */
  public record Entry(String target, Bucket bucket) {
    public int run() {
      return (int) bucket.number("run");
    }

    /** Returns a column that is not zero for its URLs. */
    public IntColumn listed() {
      return bucket.column("listed");
    }

    public List<Path> files() {
      return bucket.list("files").stream().map(Path::of).toList();
    }

    public boolean isBaseline() {
      return target.equals(BASELINE);
    }

    /** Says what a baseline lacked. */
    public List<Message> notes() {
      return bucket.messages("notes");
    }

    public CrawlSettings settings() {
      return CrawlSettings.load(bucket);
    }

    public PublishedSitemap describe() {
      return new PublishedSitemap(
          files().stream().findFirst().orElse(null), run(), (int) bucket.number("urls"));
    }

    /** Under another spelling of the public address, every URL is new. */
    boolean isOf(Site site) {
      return bucket.text("root").equals(site.publicRoot().toString());
    }
  }

  /** Returns every target's, the latest first. */
  public List<Entry> all() {
    return state.buckets(KIND).stream()
        .map(this::entry)
        .sorted(Comparator.comparingInt(Entry::run).reversed())
        .toList();
  }

  public Optional<Entry> of(SitemapOptions target) {
    return Optional.of(entry(nameOf(target))).filter(entry -> entry.bucket().exists());
  }

  /**
   * Returns the publication that a run's changes are counted against: its target's last. A new
   * target goes on from another that was made by the same rules, as when a build writes to a new
   * folder each time. With no target, it is the latest.
   */
  public Optional<Entry> baseline(@Nullable SitemapOptions target, SiteRules rules) {
    Predicate<Entry> standsIn =
        other ->
            target == null
                || other.target().equals(UNKNOWN_TARGET)
                || other.isBaseline()
                || other.settings().hasSameReach(rules.settings());
    return Optional.ofNullable(target)
        .flatMap(this::of)
        .or(() -> all().stream().filter(standsIn).findFirst())
        .filter(entry -> entry.isOf(rules.site()));
  }

  /** Returns the names of all files that were published, without their folders. */
  public Set<String> fileNames() {
    return all().stream()
        .flatMap(entry -> entry.files().stream())
        .map(file -> file.getFileName().toString())
        .collect(Collectors.toSet());
  }

  /** Returns the URLs that some publication lists under a site's present address. */
  public BitSet listedAnywhere(Site site) {
    BitSet listed = new BitSet();
    all().stream()
        .filter(entry -> entry.isOf(site))
        .forEach(entry -> entry.listed().ids().forEach(listed::set));
    return listed;
  }

  public void record(SitemapOptions target, Listing listing, List<Path> files) {
    entry(BASELINE).bucket().delete();
    Entry earlier = entry(UNKNOWN_TARGET);
    if (earlier.settings().hasSamePatterns(listing.rules().settings())) {
      earlier.bucket().delete();
    }
    put(
        nameOf(target),
        listing.rules(),
        listing.store().run(),
        IntColumn.of(listing.verdicts().listed()),
        files);
    all().stream().skip(KEPT).forEach(old -> old.bucket().delete());
  }

  public void putBaseline(SiteRules rules, int run, IntColumn listed, List<Message> notes) {
    put(BASELINE, rules, run, listed, List.of());
    entry(BASELINE).bucket().setMessages("notes", notes);
  }

  void put(String target, SiteRules rules, int run, IntColumn listed, List<Path> files) {
    Bucket bucket = entry(target).bucket();
    rules.settings().save(bucket);
    bucket.set("root", rules.site().publicRoot());
    bucket.set("run", run);
    bucket.set("urls", listed.ids().count());
    bucket.setList("files", files.stream().map(file -> file.toAbsolutePath().normalize()).toList());
    bucket.setColumn("listed", listed);
  }

  private Entry entry(String target) {
    return new Entry(target, state.bucket(KIND, target));
  }

  private static String nameOf(SitemapOptions target) {
    return target.folder().resolve(target.name()).toAbsolutePath().normalize().toString();
  }
}
