package dev.sitewalk.internal.history;

import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.listing.SiteRules;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Format1;
import dev.sitewalk.internal.store.NoteFiles;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.store.StateFile;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder of state files: what each site's is called, and which site a URL belongs to. */
public record StateFolder(Path folder) {
  /** What a file says of its site. */
  private record Known(Path file, Site site, @Nullable PageUrl publicUrl, Instant crawled) {}

  /**
   * Returns the file of the site that these options crawl. A site is its start and its public
   * address, in which scheme, {@code www.} and index file do not count. A build folder has a
   * history of its own, apart from that of the site that it is published as.
   */
  public static Path fileFor(CrawlOptions options) {
    StateFolder state = new StateFolder(options.state());
    String prefix = options.folder() == null ? "" : "build-";
    PageUrl start = PageUrl.ofNormalised(options.start());
    Function<@Nullable PageUrl, Path> fileAs = publicUrl -> state.name(prefix, start, publicUrl);
    renameIfMisnamed(fileAs);
    return fileAs.apply(
        options.publicUrl() == null ? null : PageUrl.ofNormalised(options.publicUrl()));
  }

  /** Returns the file of the one site that a URL is on. */
  public Path siteOf(PageUrl url) {
    List<Known> sites = closest(url, false);
    List<String> roots =
        sites.stream()
            .map(known -> known.site().publicRoot())
            .filter(root -> !root.isLoopback())
            .map(PageUrl::toString)
            .distinct()
            .sorted()
            .toList();
    if (roots.size() > 1
        && roots.stream()
            .map(root -> SameSite.name(PageUrl.ofNormalised(root)))
            .noneMatch(SameSite.name(url)::equals)) {
      throw new CrawlException(
          CrawlException.Kind.UNKNOWN_SITE,
          url.origin(),
          " has been crawled for several sites (",
          String.join(", ", roots),
          "). Give the public address of the one that you mean.");
    }
    return sites.get(0).file();
  }

  /**
   * Returns the file of the site that a URL is on, or failing that of one that links to it; the
   * latest among equals.
   */
  public Path nearestTo(PageUrl url) {
    return closest(url, true).get(0).file();
  }

  /** Opens a file for reading, having upgraded it if it is old. */
  public static SiteState read(Path file) {
    SiteState state = SiteState.read(file);
    if (state.format1() == null) {
      return state;
    }
    state.close();
    LockedState.open(file).close();
    return SiteState.read(file);
  }

  private Path name(String prefix, PageUrl start, @Nullable PageUrl publicUrl) {
    String path =
        (start.path().matches(".*\\.[a-zA-Z]\\w*") ? start.directory() : start.path())
            .replaceFirst("/$", "");
    String crawled = SameSite.name(start) + path;
    String published =
        publicUrl == null
            ? crawled
            : SameSite.name(publicUrl)
                + (publicUrl.path().equals("/")
                    ? path
                    : Site.asDirectory(publicUrl.path()).replaceFirst("/$", ""));
    boolean same = published.equals(crawled);
    String name =
        (prefix + SameSite.name(start) + (same ? "" : "-as-" + published))
            .replaceAll("[^\\w.-]", "_");
    int hash = (same ? crawled : crawled + " " + published).hashCode();
    return folder.resolve(
        name.substring(0, Math.min(100, name.length()))
            + "-"
            + HexFormat.of().toHexDigits(hash)
            + ".db");
  }

  /** Format 1 named a file by its start alone, whatever its public address. */
  private static void renameIfMisnamed(Function<@Nullable PageUrl, Path> fileAs) {
    Path plain = fileAs.apply(null);
    Known known;
    try {
      known = Files.exists(plain) ? describe(plain, (site, store) -> {}) : null;
    } catch (CrawlException unreadable) {
      // Whoever opens it will hear of that.
      return;
    }
    Path proper = known == null ? plain : fileAs.apply(known.publicUrl());
    if (!proper.equals(plain)) {
      try (StateFile file = StateFile.lock(plain);
          StateFile target = StateFile.lock(proper)) {
        for (String note : List.of("schedule", "after")) {
          String text = new NoteFiles(plain).get(note);
          if (!text.isEmpty()) {
            new NoteFiles(proper).put(note, text);
          }
        }
        file.rename(Files.exists(proper) ? Path.of(proper + ".previous") : target.path());
      }
    }
  }

  private List<Known> closest(PageUrl url, boolean orLinking) {
    TreeMap<Integer, List<Known>> byCloseness = new TreeMap<>();
    CrawlException unreadable = null;
    for (Path file : databases()) {
      try {
        AtomicBoolean linked = new AtomicBoolean();
        Known known =
            describe(
                file, (site, store) -> linked.set(orLinking && store.find(site.adopt(url)) != 0));
        if (known != null) {
          Site site = known.site();
          PageUrl own = site.adopt(url);
          int closeness =
              site.covers(own)
                  ? 2 + site.root().path().length()
                  : own.origin().equals(site.root().origin())
                          || file.equals(name("", url, known.publicUrl()))
                      ? 2
                      : linked.get() ? 1 : 0;
          byCloseness.computeIfAbsent(closeness, key -> new ArrayList<>()).add(known);
        }
      } catch (CrawlException e) {
        // Another site's damaged state must not stand in the way.
        unreadable = e;
      }
    }
    if (byCloseness.isEmpty() || byCloseness.lastKey() == 0) {
      throw unreadable != null
          ? unreadable
          : new CrawlException(
              CrawlException.Kind.UNKNOWN_SITE,
              "No finished crawl of ",
              url.origin(),
              " is remembered in ",
              folder,
              ". Crawl the site first, or give the ",
              Setting.STATE,
              " that its crawl used.");
    }
    return byCloseness.lastEntry().getValue().stream()
        .sorted(Comparator.comparing(Known::crawled).reversed())
        .toList();
  }

  /** Returns null if no crawl has finished in a file. */
  private static @Nullable Known describe(Path file, BiConsumer<Site, CrawlStore> whileOpen) {
    try (SiteState state = SiteState.read(file)) {
      Format1 old = state.format1();
      Results results = new Results(state);
      int run = old != null ? 0 : results.runs().stream().findFirst().orElse(0);
      SiteRules rules =
          old != null ? Format1Upgrade.rules(old) : run == 0 ? null : results.rules(run);
      if (rules == null) {
        return null;
      }
      whileOpen.accept(rules.site(), state.asOf(run));
      return new Known(
          file,
          rules.site(),
          rules.settings().publicUrl(),
          old != null
              ? Instant.ofEpochSecond(old.number("run.touched"))
              : new RunLog(state).get(run).ended());
    }
  }

  private List<Path> databases() {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches(".*-[0-9a-f]{8}\\.db"))
          .sorted()
          .toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw CrawlException.ofFile("read the state in", folder, e);
    }
  }
}
