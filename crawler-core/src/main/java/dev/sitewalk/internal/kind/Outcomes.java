package dev.sitewalk.internal.kind;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.result.PageKind.Decision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the kinds mean for each URL, once a walk has ended. */
public final class Outcomes {
  private final Sampler sampler;
  private final KnownPages pages;
  private final Kinds kinds;

  /** For each kind, a closed trial that has set some of its URLs aside. */
  private final Map<Kind, Trial> refusing = new HashMap<>();

  /** What becomes of a URL. */
  public sealed interface Outcome {}

  /** Nothing speaks against it, or the crawl ended before its kind was sampled. */
  public record Fine() implements Outcome {}

  /** It has nothing but a password form. */
  public record Locked() implements Outcome {}

  /** It adds nothing to this other page. */
  public record ViewOf(int original) implements Outcome {}

  /**
   * The samples of its kind added nothing. URLs that one trial leaves out get equal outcomes.
   *
   * @param first the first URL that was set aside
   * @param trap whether the kind makes more of itself
   * @param useless how many samples in a row were useless; 0 if the URLs are known to be tools
   * @param examples some of those samples
   */
  public record Sampled(int first, boolean trap, int useless, List<Integer> examples)
      implements Outcome {}

  /** {@code met} tells the URLs of the site that the walk has met. */
  public Outcomes(Sampler sampler, IntPredicate met) {
    this.sampler = sampler;
    this.pages = sampler.pages;
    this.kinds = sampler.kinds;
    SecondJudging.review(sampler);
    pages.store.forEachUrl(
        id -> met.test(id) && !kinds.has(id),
        (url, id) -> {
          Kind kind = kinds.assign(id, UrlParts.of(url));
          Trial trial = sampler.trials.isSetAside(id) ? sampler.trials.of(id) : null;
          if (trial != null && trial.isClosed() && trial.type != Trial.Type.TOOL) {
            refusing.merge(kind, trial, (one, other) -> one.isTrap() ? one : other);
          }
        });
  }

  /** Returns whether most pages of a URL's kind add something. */
  public boolean isOfAddingKind(int id) {
    return kinds.of(id).mostlyAdds();
  }

  /** Returns the pattern of a URL's kind, or nothing for a URL outside the site. */
  public String patternOf(int id) {
    return kinds.has(id) ? kinds.of(id).pattern : "";
  }

  /** A few exceptions, such as a broken link or a calendar's first month, change no decision. */
  public static Decision decide(long listed, long met, Decision leftOut) {
    return 10 * listed >= 9 * met
        ? Decision.LISTED
        : 10 * listed > met ? Decision.PARTLY_LISTED : leftOut;
  }

  public Outcome of(int id) {
    Trial trial = sampler.trialOf(id);
    if (sampler.isSetAside(id)) {
      return requireNonNull(trial).isClosed() ? trial.outcome() : new Fine();
    }
    Judgement page = pages.judged(id);
    if (page.adds() || page.contribution() == Contribution.UNKNOWN) {
      return new Fine();
    }
    if (pages.judged(pages.originalIfCopy(id)).contribution() == Contribution.LOCKED
        && !sampler.leading.get(id)) {
      return new Locked();
    }
    Trial refusal = trial != null && trial.isClosed() && !trial.waiting.isEmpty() ? trial : null;
    return page.isCopy() ? ofCopy(id, page.original(), refusal) : ofUseless(id, page, refusal);
  }

  /** A copy gets the outcome of its twin. The class Copies later picks the address to list. */
  private Outcome ofCopy(int id, int twin, @Nullable Trial refusal) {
    long identity = pages.row(id).digest().identity();
    if (identity != 0 && identity == pages.row(twin).digest().identity()) {
      return pages.judged(twin).isCopy() ? new Fine() : of(twin);
    }
    return refusal != null ? refusal.outcome() : new ViewOf(twin);
  }

  private Outcome ofUseless(int id, Judgement page, @Nullable Trial refusal) {
    Kind kind = kinds.of(id);
    boolean useful = sampler.isUseful(id);
    int original = page.original();
    boolean large = kind.fetched >= Trial.SAMPLES;
    // A few pages of one kind may well say the same, as an event's dates do.
    boolean repeats =
        original != 0
            && (large
                ? page.contribution() == Contribution.NOTHING
                : kinds.of(original) != kind || page.isFiltered());
    if (repeats && !isItsOwnOriginal(id)) {
      // A title alone is weak evidence: many sites give their lists the start page's.
      boolean doubtful = useful || (!large && !page.mostlyCopied());
      // Where most of its kind add something, /?commit=5 stays, since / is one page. /post/5?tab=2
      // does not, since it is a tab that each of many items has.
      boolean stays =
          page.isFiltered()
              ? kind.hasItems() && !kinds.of(original).hasItems()
              : kind.hasItems() || (doubtful && !isTiedTo(original, id));
      return stays ? new Fine() : new ViewOf(original);
    }
    // A mix of filters, or a search, is the first way to an item only by chance.
    if (refusal != null && (!useful || refusal.type == Trial.Type.COMBINATION)) {
      return refusal.outcome();
    }
    // A calendar's first months are in another trial than its later ones, since a real page links
    // to them. They are left out with the later ones.
    Trial other = refusing.get(kind);
    if (useful || other == null) {
      return new Fine();
    }
    LinkedUrl url = sampler.arrival(id);
    return url.step() || (url.continues() && !kind.mostlyAdds()) ? other.outcome() : new Fine();
  }

  /**
   * Returns whether a page belongs to another, as its history does. A list's further page does not,
   * and neither does a list that only shares its name with some page elsewhere.
   */
  private boolean isTiedTo(int original, int id) {
    LinkedUrl page = sampler.arrival(id);
    boolean linked = page.parent() == original && sampler.arrival(original).parent() != 0;
    return !page.isInSeries() && (linked || page.url().sharesIdWith(pages.url(original)));
  }

  /** Two pages may each seem to repeat the other. */
  private boolean isItsOwnOriginal(int id) {
    IntStream chain = IntStream.iterate(id, at -> at != 0, at -> pages.judged(at).original());
    return chain.skip(1).limit(Trial.SAMPLES).anyMatch(at -> at == id);
  }
}
