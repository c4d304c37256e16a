package dev.sitewalk.internal.validate;

import dev.sitewalk.internal.page.Link;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Freshness;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.SitemapFault;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Every page that the files list, with its place, kept on disk. It finds the faults that span
 * entries.
 */
final class UrlRegistry {
  private final CrawlStore store;
  private final Consumer<SitemapFault> sink;
  private final List<String> files = new ArrayList<>();
  private final IntColumn fileOf = new IntColumn();
  private final IntColumn lineOf = new IntColumn();
  private final BitSet translated = new BitSet();
  private int pages;

  UrlRegistry(CrawlStore store, Consumer<SitemapFault> sink) {
    this.store = store;
    this.sink = sink;
  }

  /** Returns the page's id, or 0 if it was listed before. */
  int add(Faults faults, int line, PageUrl url, List<PageUrl> alternates) {
    int id = store.intern(url);
    if (lineOf.get(id) != 0) {
      faults.add(
          line,
          "duplicate: "
              + Words.cut(url.toString(), 200)
              + " is already listed at "
              + files.get(fileOf.get(id))
              + ":"
              + lineOf.get(id)
              + "; remove one");
      return 0;
    }
    if (files.isEmpty() || !files.get(files.size() - 1).equals(faults.file())) {
      files.add(faults.file());
    }
    fileOf.set(id, files.size() - 1);
    lineOf.set(id, line);
    pages++;
    if (!alternates.isEmpty()) {
      translated.set(id);
      Links links =
          store.intern(
              alternates.stream()
                  .distinct()
                  .map(other -> new Link(other, LinkKind.FOLLOW))
                  .toList());
      store.put(
          new Row(
              id,
              url,
              new PageRecord(
                  store.run(),
                  Instant.EPOCH,
                  new Answer(0, null, null, links, null),
                  History.NONE,
                  null,
                  Freshness.NONE)));
    }
    return id;
  }

  int pages() {
    return pages;
  }

  /** Reports hreflang links whose target is listed here and does not name them back. */
  void checkReturnLinks() {
    translated.stream()
        .forEach(
            id ->
                alternatesOf(id)
                    .filter(
                        other ->
                            lineOf.get(other) != 0
                                && alternatesOf(other).noneMatch(back -> back == id))
                    .forEach(
                        other ->
                            report(
                                id,
                                Message.of(
                                    "its hreflang version ",
                                    store.url(other),
                                    " does not link back, so the pair is ignored; add the link there"),
                                false)));
  }

  void report(int id, Message message, boolean warning) {
    sink.accept(new SitemapFault(files.get(fileOf.get(id)), lineOf.get(id), message, warning));
  }

  private IntStream alternatesOf(int id) {
    Links links = translated.get(id) ? store.row(id).answer().links() : Links.NONE;
    return links.targets();
  }
}
