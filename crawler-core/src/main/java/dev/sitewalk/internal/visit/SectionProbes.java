package dev.sitewalk.internal.visit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.page.Block;
import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Groups;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.internal.url.UrlShape;
import dev.sitewalk.result.Reason;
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
 * pages of one folder say the same, a made-up address is asked for there too.
 */
public final class SectionProbes {
  private static final int MAX_FOLDERS = 10;
  private static final int MAX_CANDIDATES = 1000;

  private final CrawlStore store;
  private final Recorder recorder;
  private final Checks checks;
  private final String rootFolder;
  private final Map<String, Optional<NotFoundPage>> byFolder = new HashMap<>();
  private final BitSet shortPages = new BitSet();

  public SectionProbes(CrawlStore store, Recorder recorder, Checks checks, PageUrl root) {
    this.store = store;
    this.recorder = recorder;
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
            && content.facts().fingerprint().own().brief()
            && !content.facts().awaitsScript());
  }

  /**
   * Returns true if pages have turned out to be soft 404s, so that the crawl must go round again.
   */
  public boolean review(Verdicts verdicts) throws InterruptedException {
    if (shortPages.isEmpty()) {
      return false;
    }
    BitSet changed = store.newAnswers();
    if (!changed.intersects(shortPages)) {
      return false;
    }
    boolean found = false;
    for (int[] group : suspects(verdicts)) {
      NotFoundPage pattern =
          IntStream.of(group).anyMatch(changed::get)
              ? patternFor(store.row(group[0]), verdicts)
              : null;
      if (pattern != null) {
        found |= markMatches(group, pattern);
      }
    }
    return found;
  }

  /** Returns whether there were any. */
  private boolean markMatches(int[] group, NotFoundPage pattern) throws InterruptedException {
    boolean found = false;
    for (int id : group) {
      Row row = store.row(id);
      ParsedPage page = row.content() == null ? null : pageOf(checks.reload(id, row.url()));
      if (page != null && pattern.matches(row.url(), page) && !pattern.belongsAt(row.url())) {
        recorder.notFound(row);
        found = true;
      }
    }
    return found;
  }

  /** Returns the groups of pages that are alike, and each page that was a soft 404 last time. */
  private List<int[]> suspects(Verdicts verdicts) {
    Groups alike = new Groups();
    List<int[]> suspects = new ArrayList<>();
    BitSet judged = (BitSet) shortPages.clone();
    verdicts.starts().forEach(judged::clear);
    for (int id :
        judged.stream()
            .filter(id -> verdicts.isListed(id) || verdicts.reason(id) == Reason.DUPLICATE)
            .toArray()) {
      Row row = store.row(id);
      Row before = recorder.unvisited(row);
      alike.add(Hashes.mix(Hashes.of(UrlShape.folder(row.url())), Signature.of(row)), id);
      if (before.record() != null && before.answer().isSoft404()) {
        suspects.add(new int[] {id});
      }
    }
    suspects.addAll(alike.ofAtLeast(2));
    return suspects;
  }

  private @Nullable NotFoundPage patternFor(Row suspect, Verdicts verdicts)
      throws InterruptedException {
    String folder = UrlShape.folder(suspect.url());
    if (!byFolder.containsKey(folder)
        && byFolder.size() < MAX_FOLDERS
        && !rootFolder.startsWith(folder)) {
      byFolder.put(folder, Optional.ofNullable(probe(suspect, folder, verdicts)));
    }
    return byFolder.getOrDefault(folder, Optional.empty()).orElse(null);
  }

  /**
   * A section may answer any address with a real page, such as its first. So a page with an image
   * is no "not found". Nor is one that a working page of the folder shows too, which is a holding
   * page.
   */
  private @Nullable NotFoundPage probe(Row suspect, String folder, Verdicts verdicts)
      throws InterruptedException {
    Row control = control(suspect, folder, verdicts);
    PageUrl url = suspect.url().resolve(folder + Probe.nameFor(folder));
    ParsedPage first = control == null || url == null ? null : pageOf(checks.load(0, url));
    if (first == null
        || first.blocks().stream().anyMatch(block -> block.kind() == Block.Kind.IMAGE)) {
      return null;
    }
    ParsedPage second = pageOf(checks.reload(0, requireNonNull(url)));
    NotFoundPage pattern = new NotFoundPage(url, first, requireNonNullElse(second, first));
    ParsedPage working = pageOf(checks.reload(requireNonNull(control).id(), control.url()));
    return working == null || pattern.matches(control.url(), working) ? null : pattern;
  }

  /**
   * Returns a listed page of the folder that is unlike the suspect; none if the folder's own page
   * is like it.
   */
  private @Nullable Row control(Row suspect, String folder, Verdicts verdicts) {
    String prefix = suspect.url().origin() + folder;
    Row control = null;
    for (int id :
        store.search(prefix).stream().filter(verdicts::isListed).limit(MAX_CANDIDATES).toArray()) {
      Row row = store.row(id);
      boolean alike = Signature.of(row) == Signature.of(suspect);
      if (Site.asDirectory(row.url().path()).equals(folder)) {
        if (alike) {
          return null;
        }
      } else if (control == null && !alike && Signature.of(row) != 0) {
        control = row;
      }
    }
    return control;
  }

  private static @Nullable ParsedPage pageOf(@Nullable Visit visit) {
    return visit == null ? null : visit.page();
  }
}
