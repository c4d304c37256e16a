package dev.sitewalk.internal.notfound;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.Headline;
import dev.sitewalk.internal.page.PageDiff;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Groups;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlShape;
import dev.sitewalk.internal.visit.Checks;
import dev.sitewalk.internal.visit.Visit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A shop or a forum within a site may say "not found" in its own way, with a 200. So where short
 * pages of one folder say the same, or one says 404, a made-up address is asked for there too.
 */
public final class SectionProbes {
  private static final int MAX_PROBES = 10;

  private final CrawlStore store;
  private final Checks checks;
  private final String rootFolder;
  private final Map<String, Optional<NotFoundPage>> byFolder = new HashMap<>();
  private final BitSet shortPages = new BitSet();

  public SectionProbes(CrawlStore store, Checks checks, PageUrl root) {
    this.store = store;
    this.checks = checks;
    this.rootFolder = root.path();
  }

  /** Takes note of an answer, whether it is new or replayed. */
  public void note(Row row) {
    Content content = row.fault() == null ? row.content() : null;
    shortPages.set(
        row.id(),
        content != null
            && content.isHtml()
            && content.facts().digest().isBrief()
            && !content.facts().awaitsScript());
  }

  /** Returns the pages that turn out to be soft 404s. */
  public List<Integer> find(Verdicts verdicts) throws InterruptedException {
    BitSet changed = shortPages.isEmpty() ? shortPages : store.newAnswers();
    List<Integer> found = new ArrayList<>();
    for (int[] suspects : changed.intersects(shortPages) ? suspects(verdicts) : List.<int[]>of()) {
      NotFoundPage pattern =
          IntStream.of(suspects).anyMatch(changed::get) ? patternFor(suspects, verdicts) : null;
      for (int i = 0; pattern != null && i < suspects.length; i++) {
        if (isNotFound(store.url(suspects[i]), pattern)) {
          found.add(suspects[i]);
        } else if (i == 0) {
          break;
        }
      }
    }
    return found;
  }

  /**
   * A section may answer any address with a real page, such as its first photo. So the answer must
   * be a message: it repeats the address, or says 404.
   */
  private boolean isNotFound(PageUrl url, NotFoundPage pattern) throws InterruptedException {
    ParsedPage page = checks.pageAt(url);
    return page != null
        && pattern.likenessOf(page) == NotFoundPage.Likeness.SAME
        && (Headline.says404(page.facts()) || PageDiff.of(pattern.page(), page).echoes());
  }

  /** Returns the groups of a folder's short pages that are alike, and each page that says 404. */
  private List<int[]> suspects(Verdicts verdicts) {
    Groups alike = new Groups();
    BitSet say404 = new BitSet();
    shortPages.stream()
        .filter(id -> verdicts.isListed(id) && !verdicts.isStart(id))
        .mapToObj(store::row)
        .forEach(
            row -> {
              PageFacts facts = requireNonNull(row.content()).facts();
              alike.add(
                  Hashes.mix(
                      Hashes.of(UrlShape.folder(row.url())),
                      facts.digest().wording() + 31L * facts.digest().links()),
                  row.id());
              say404.set(row.id(), Headline.says404(facts));
            });
    return alike.ofAtLeast(1).stream().filter(ids -> ids.length > 1 || say404.get(ids[0])).toList();
  }

  /** Where no other page of the folder works, its answer may be a holding page. */
  private @Nullable NotFoundPage patternFor(int[] suspects, Verdicts verdicts)
      throws InterruptedException {
    PageUrl suspect = store.url(suspects[0]);
    String folder = UrlShape.folder(suspect);
    if (!byFolder.containsKey(folder)
        && byFolder.size() < MAX_PROBES
        && !rootFolder.startsWith(folder)) {
      BitSet others = store.search(suspect.origin() + folder);
      IntStream.of(suspects).forEach(others::clear);
      PageUrl url = suspect.resolve(folder + Probe.nameFor(folder));
      Visit visit =
          url != null && others.stream().anyMatch(verdicts::isListed) ? checks.load(0, url) : null;
      byFolder.put(folder, Optional.ofNullable(visit).map(Visit::page).map(NotFoundPage::of));
    }
    return byFolder.getOrDefault(folder, Optional.empty()).orElse(null);
  }
}
