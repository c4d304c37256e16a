package dev.sitewalk.internal.browser;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlShape;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which kinds of page a browser changes, as Crawlee's adaptive crawler does. A kind is a
 * template in a section. Safe for many threads.
 */
public final class RenderTrials {
  private static final int SAMPLES = 3;
  private static final int FIRST_RECHECK = 16;
  private static final int MAX_KINDS = 20_000;

  private final Map<Kind, Trial> trials = new HashMap<>();

  /** For each template, how many samples were unchanged; negative once one was not. */
  private final Map<Long, Integer> unchanged = new HashMap<>();

  private final BitSet overturned = new BitSet();
  private final Bucket learned;

  // What the store has yet to hear of.
  private final List<Kind> newlyTrusted = new ArrayList<>();
  private final List<Kind> newlyChanged = new ArrayList<>();

  private int rendered;
  private int plain;

  /** What is done with a page. */
  enum Plan {
    PLAIN,
    /** It is rendered, and the two versions are compared. */
    SAMPLE,
    RENDER
  }

  record Kind(long template, String section) {
    static Kind of(long template, PageUrl url) {
      return new Kind(template, sectionOf(url));
    }

    static String sectionOf(PageUrl url) {
      List<String> segments = UrlShape.segments(url);
      return segments.size() < 2 ? "" : segments.get(0).replaceAll("\\d+", "");
    }

    String key() {
      return "taken plain " + template + " " + section;
    }
  }

  private static final class Trial {
    final List<Integer> takenPlain = new ArrayList<>();
    int pages;
    int passed;
    int underWay;
    boolean trusted;
    boolean needsBrowser;
  }

  /** What a resume must know is kept in the bucket. */
  public RenderTrials(Bucket learned) {
    this.learned = learned;
  }

  /**
   * Waits for the samples that are under way, if they will tell. A sample must be {@link #settle}d.
   */
  synchronized Plan plan(Kind kind, int id) throws InterruptedException {
    Trial trial =
        trials.size() < MAX_KINDS
            ? trials.computeIfAbsent(kind, key -> new Trial())
            : trials.get(kind);
    while (trial != null
        && !trial.needsBrowser
        && trial.passed < needed(kind)
        && trial.passed + trial.underWay >= needed(kind)) {
      wait();
    }
    if (trial == null || trial.needsBrowser) {
      rendered++;
      return Plan.RENDER;
    }
    trial.pages++;
    if (id != 0) {
      trial.takenPlain.add(id);
    }
    if (trial.passed < needed(kind)
        || (trial.pages >= FIRST_RECHECK && Integer.bitCount(trial.pages) == 1)) {
      trial.underWay++;
      rendered++;
      return Plan.SAMPLE;
    }
    plain++;
    if (!trial.trusted) {
      trial.trusted = true;
      newlyTrusted.add(kind);
    }
    return Plan.PLAIN;
  }

  /** {@code changed} is null if the sample failed, which teaches nothing. */
  synchronized void settle(Kind kind, int id, @Nullable Boolean changed) {
    Trial trial = requireNonNull(trials.get(kind));
    trial.underWay--;
    if (Boolean.TRUE.equals(changed)) {
      trial.takenPlain.remove(Integer.valueOf(id));
      if (trial.passed >= needed(kind)) {
        trial.takenPlain.forEach(overturned::set);
      }
      newlyChanged.add(kind);
      trial.takenPlain.clear();
      trial.needsBrowser = true;
      unchanged.put(kind.template(), Integer.MIN_VALUE);
    } else if (changed != null) {
      trial.passed++;
      unchanged.merge(kind.template(), 1, Integer::sum);
    }
    notifyAll();
  }

  /**
   * Returns, once, the pages that were taken as served and have turned out to need the browser. Of
   * those from before a resume only the section is known. Call it on the store's thread.
   */
  public synchronized BitSet takeOverturned(CrawlStore store, IntPredicate askedSinceResume) {
    if (newlyChanged.isEmpty() && newlyTrusted.isEmpty()) {
      return new BitSet(0);
    }
    Set<String> sections =
        newlyChanged.stream()
            .filter(kind -> learned.number(kind.key()) != 0)
            .map(Kind::section)
            .collect(Collectors.toSet());
    newlyTrusted.forEach(kind -> learned.set(kind.key(), 1));
    BitSet ids = (BitSet) overturned.clone();
    if (!sections.isEmpty()) {
      store.forEachByUrl(
          id -> !askedSinceResume.test(id),
          row -> {
            if (row.record() != null
                && row.record().run() == store.run()
                && sections.contains(Kind.sectionOf(row.url()))) {
              ids.set(row.id());
            }
          });
    }
    overturned.clear();
    newlyTrusted.clear();
    newlyChanged.clear();
    return ids;
  }

  /** Returns a line that says what was learned, unless no page had a script. */
  public synchronized List<Message> rules() {
    return rendered == 0
        ? List.of()
        : List.of(
            Message.of(
                "The browser changes ",
                Words.number(trials.values().stream().filter(trial -> trial.needsBrowser).count()),
                " of the ",
                Words.count(trials.size(), "kind"),
                " of page that were tried. It was used for ",
                Words.count(rendered, "load"),
                " and spared ",
                Words.number(plain),
                "; ",
                Setting.RENDER,
                " uses it for all."));
  }

  /** One sample does for a section, where its template has passed elsewhere. */
  private int needed(Kind kind) {
    return unchanged.getOrDefault(kind.template(), 0) >= SAMPLES ? 1 : SAMPLES;
  }
}
