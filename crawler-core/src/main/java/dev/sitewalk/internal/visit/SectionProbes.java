package dev.sitewalk.internal.visit;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.ContentsPages;
import dev.sitewalk.internal.graph.Verdicts;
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
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A shop or a forum within a site may say "not found" in its own way, with a 200. So where short
 * pages of one folder say the same, or are few, a made-up address is asked for there too.
 */
public final class SectionProbes {
  private static final int MAX_PROBES = 10;

  /** Looking for a folder's working page reads every address. */
  private static final int MAX_FOLDERS = 30;

  private static final int MAX_CANDIDATES = 1000;
  private static final int FEW = 3;

  private final CrawlStore store;
  private final Recorder recorder;
  private final Checks checks;
  private final String rootFolder;
  private final Map<String, Optional<NotFoundPage>> byFolder = new HashMap<>();
  private final BitSet shortPages = new BitSet();
  private int probes;

  /** Short pages of one folder. */
  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record Suspects(int[] ids, Sign sign) {}

  /** What speaks against them, the strongest first. */
  private enum Sign {
    ALIKE,
    SOFT_404_BEFORE,
    SHORT
  }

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
    for (Suspects suspects : suspects(verdicts)) {
      NotFoundPage pattern =
          IntStream.of(suspects.ids()).anyMatch(changed::get)
              ? patternFor(store.row(suspects.ids()[0]), verdicts)
              : null;
      if (pattern != null) {
        found |= markMatches(suspects, pattern, verdicts);
      }
    }
    return found;
  }

  /** Returns whether there were any. */
  private boolean markMatches(Suspects suspects, NotFoundPage pattern, Verdicts verdicts)
      throws InterruptedException {
    List<Integer> matches = new ArrayList<>();
    for (int id : suspects.ids()) {
      Row row = store.row(id);
      Visit visit = row.content() == null ? null : checks.reload(id, row.url());
      ParsedPage page = pageOf(visit);
      if (page != null && pattern.hasPictureLike(page)) {
        return false;
      }
      if (page != null
          && pattern.likenessOf(row.url(), page) != Likeness.NONE
          && !pattern.belongsAt(row.url())
          && (!pattern.isRandomItem()
              || RandomPicks.showsAnotherItem(requireNonNull(visit), pattern, checks))
          && (suspects.sign() != Sign.SHORT || pattern.isMessage() || wasLong(row))) {
        matches.add(id);
      }
    }
    matches.removeAll(ContentsPages.among(matches, verdicts));
    matches.forEach(id -> recorder.notFound(store.row(id)));
    return !matches.isEmpty();
  }

  private boolean wasLong(Row row) {
    Content before = recorder.unvisited(row).content();
    return before != null && !before.facts().fingerprint().own().brief();
  }

  /**
   * Returns each page that was a soft 404 last time, the groups of pages that are alike, and the
   * few short pages of a folder. A file, which has a date, is no lone suspect.
   */
  private List<Suspects> suspects(Verdicts verdicts) {
    Groups alike = new Groups();
    Groups undatedByFolder = new Groups();
    List<Suspects> suspects = new ArrayList<>();
    BitSet judged = (BitSet) shortPages.clone();
    verdicts.starts().forEach(judged::clear);
    for (int id :
        judged.stream()
            .filter(id -> verdicts.isListed(id) || verdicts.reason(id) == Reason.DUPLICATE)
            .toArray()) {
      Row row = store.row(id);
      Row before = recorder.unvisited(row);
      long folder = Hashes.of(UrlShape.folder(row.url()));
      alike.add(Hashes.mix(folder, Signature.of(row)), id);
      if (before.record() != null && before.answer().isSoft404()) {
        suspects.add(new Suspects(new int[] {id}, Sign.SOFT_404_BEFORE));
      } else if (row.content() != null && row.content().lastModified() == null) {
        undatedByFolder.add(folder, id);
      }
    }
    alike.ofAtLeast(2).forEach(ids -> suspects.add(new Suspects(ids, Sign.ALIKE)));
    undatedByFolder.ofAtLeast(1).stream()
        .filter(ids -> ids.length <= FEW)
        .forEach(ids -> suspects.add(new Suspects(ids, Sign.SHORT)));
    suspects.sort(Comparator.comparing(Suspects::sign));
    return suspects;
  }

  private @Nullable NotFoundPage patternFor(Row suspect, Verdicts verdicts)
      throws InterruptedException {
    String folder = UrlShape.folder(suspect.url());
    if (!byFolder.containsKey(folder)
        && byFolder.size() < MAX_FOLDERS
        && probes < MAX_PROBES
        && !rootFolder.startsWith(folder)) {
      byFolder.put(folder, Optional.ofNullable(probe(suspect, folder, verdicts)));
    }
    return byFolder.getOrDefault(folder, Optional.empty()).orElse(null);
  }

  /**
   * A section may answer any address with a real page, such as its first photo. That is no "not
   * found". Nor is what a working page of the folder shows too, which is a holding page.
   */
  private @Nullable NotFoundPage probe(Row suspect, String folder, Verdicts verdicts)
      throws InterruptedException {
    Row control = control(suspect, folder, verdicts);
    PageUrl url = suspect.url().resolve(folder + Probe.nameFor(folder));
    if (control == null || url == null) {
      return null;
    }
    probes++;
    ParsedPage first = pageOf(checks.load(0, url));
    if (first == null) {
      return null;
    }
    NotFoundPage pattern = NotFoundPage.learn(url, first, checks);
    // Of two short pages, either may be the one that works.
    for (Row row : List.of(control, suspect)) {
      ParsedPage working = pageOf(checks.reload(row.id(), row.url()));
      if (working != null && !pattern.matches(row.url(), working)) {
        return pattern.hasPictureLike(working) ? null : pattern;
      }
    }
    return null;
  }

  /**
   * Returns a listed page of the folder that is unlike the suspect, best one of its numbered
   * series; none if the folder's own page is like it.
   */
  private @Nullable Row control(Row suspect, String folder, Verdicts verdicts) {
    String prefix = suspect.url().origin() + folder;
    String series = UrlShape.numberless(suspect.url());
    List<Row> others = new ArrayList<>();
    for (int id :
        store.search(prefix).stream().filter(verdicts::isListed).limit(MAX_CANDIDATES).toArray()) {
      Row row = store.row(id);
      boolean alike = Signature.of(row) == Signature.of(suspect);
      if (Site.asDirectory(row.url().path()).equals(folder)) {
        if (alike) {
          return null;
        }
      } else if (Signature.of(row) != 0 && !alike) {
        others.add(row);
      }
    }
    return others.stream()
        .min(
            Comparator.comparing((Row row) -> !UrlShape.numberless(row.url()).equals(series))
                .thenComparing(row -> shortPages.get(row.id()))
                .thenComparing(row -> row.url().toString()))
        .orElse(null);
  }

  private static @Nullable ParsedPage pageOf(@Nullable Visit visit) {
    return visit == null ? null : visit.page();
  }
}
