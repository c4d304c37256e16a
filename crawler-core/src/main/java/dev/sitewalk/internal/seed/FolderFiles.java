package dev.sitewalk.internal.seed;

import dev.sitewalk.internal.fetch.BuildFolder;
import dev.sitewalk.internal.fetch.Cancellation;
import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.FolderServer;
import dev.sitewalk.internal.page.Hints;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.page.UnreadablePageException;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The files of a build folder as seeds, and which of those that no link reaches are pages. */
public final class FolderFiles {
  private final BuildFolder folder;
  private final FolderServer server;
  private final CrawlStore store;
  private final PageParser parser;
  private final List<String> covered;
  private final boolean rendered;
  private final BitSet read = new BitSet();
  private final BitSet shells = new BitSet();

  /**
   * Takes a folder.
   *
   * @param covered the addresses of the folders for which a generator has written a sitemap
   * @param rendered whether a browser will fill in the shells that such a sitemap names
   */
  public FolderFiles(
      FolderServer server,
      CrawlStore store,
      PageParser parser,
      List<String> covered,
      boolean rendered) {
    this.folder = server.files();
    this.server = server;
    this.store = store;
    this.parser = parser;
    this.covered = covered;
    this.rendered = rendered;
  }

  void forEach(IntConsumer action) {
    folder.forEachPage(url -> action.accept(store.intern(url)));
  }

  SeedSet.Role roleOf(int id, IntPredicate reached, IntPredicate inSitemap) {
    PageUrl url = store.url(id);
    int[] others = folder.otherAddressesOf(url).mapToInt(store::find).toArray();
    boolean vouched = inSitemap.test(id);
    if (IntStream.of(others).anyMatch(vouched ? reached : reached.or(inSitemap))
        || folder.isOwnOutput(url)) {
      return SeedSet.Role.KNOWN;
    }
    if (!vouched && covered.stream().anyMatch(url.toString()::startsWith)) {
      return SeedSet.Role.DRAFT;
    }
    if (!read.get(id)) {
      read.set(id);
      shells.set(id, !(vouched && rendered) && isShell(url));
    }
    return shells.get(id) ? SeedSet.Role.SHELL : SeedSet.Role.OFFERED;
  }

  /**
   * An application's fallback page, or a piece of a search that a script loads. It is judged as it
   * is on disk.
   */
  private boolean isShell(PageUrl url) {
    FetchResult file = server.fetch(FetchRequest.of(url, FetchRequest.Want.PAGE));

    try {
      PageFacts facts =
          file instanceof FetchResult.Ok ok ? parser.parse(url, ok, Hints.NONE).facts() : null;
      return facts != null
          && facts.mostlyScript()
          && facts.synopsis().heading().isEmpty()
          && facts.digest().identity() == 0;
    } catch (IOException | UnreadablePageException unreadable) {
      // The crawl will meet the same fault, and report it.
      return false;
    } catch (InterruptedException e) {
      throw Cancellation.after(e);
    } finally {

      file.discard();
    }
  }
}
