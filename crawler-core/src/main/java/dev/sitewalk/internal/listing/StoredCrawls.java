package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.CrawlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds the remembered crawl that a URL belongs to. */
public final class StoredCrawls {
  private StoredCrawls() {}

  /** Returns the state file whose site holds the URL most closely, the latest among equals. */
  public static Path fileFor(Path stateFolder, PageUrl url) {
    List<Match> matches = new ArrayList<>();
    CrawlException unreadable = null;
    for (Path file : databases(stateFolder)) {
      try (CrawlStore store = CrawlStore.read(file)) {
        SiteRules rules = SiteRules.load(store);
        if (rules != null) {
          Site site = rules.site();
          PageUrl own = site.adopt(url);
          boolean inside = site.contains(own) || site.root().toString().equals(own + "/");
          int closeness =
              inside
                  ? 2 + site.root().path().length()
                  : own.origin().equals(site.root().origin())
                          || file.equals(CrawlStore.fileFor(stateFolder, url))
                      ? 2
                      : store.find(own) != 0 ? 1 : 0;
          matches.add(new Match(file, closeness, store.getNumber("run.touched")));
        }
      } catch (CrawlException e) {
        // Another site's damaged state must not stand in the way.
        unreadable = e;
      }
    }
    CrawlException none =
        unreadable != null
            ? unreadable
            : new CrawlException(
                "No finished crawl of "
                    + url.origin()
                    + " is remembered in "
                    + stateFolder
                    + ". Crawl the site first, or give the --state that its crawl used.");
    return matches.stream()
        .filter(match -> match.closeness() > 0)
        .max(Comparator.comparingInt(Match::closeness).thenComparingLong(Match::touched))
        .orElseThrow(() -> none)
        .file();
  }

  private record Match(Path file, int closeness, long touched) {}

  private static List<Path> databases(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(CrawlStore::isStateFile).sorted().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw CrawlException.ofFile("read the state in", folder, e);
    }
  }
}
