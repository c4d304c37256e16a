package dev.sitewalk.internal.kind;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the kinds mean for each URL, once a walk has ended. */
public final class Outcomes {
  private final Sampler sampler;
  private final Judgement.Column judged;

  /** For each kind's number, a closed trial that has set some of its URLs aside. */
  private final Map<Integer, Trial> refusing = new HashMap<>();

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
    this.judged = sampler.judged;
    SecondJudging.review(sampler);
    sampler.store.forEachUrl(
        id -> met.test(id) && !sampler.kinds.has(id),
        (url, id) -> {
          Kind kind = sampler.kinds.assign(id, UrlParts.of(url));
          Trial trial = sampler.trials.of(id);
          if (trial != null
              && sampler.isSetAside(id)
              && trial.isClosed()
              && trial.type != Trial.Type.TOOL) {
            refusing.merge(kind.number, trial, (one, other) -> isTrap(one) ? one : other);
          }
        });
  }

  /** Returns whether most pages of a URL's kind add something. */
  public boolean isOfAddingKind(int id) {
    return sampler.kinds.of(id).mostlyAdds();
  }

  public boolean hasKind(int id) {
    return sampler.kinds.has(id);
  }

  /** For a URL that {@link #hasKind}. */
  public String patternOf(int id) {
    return sampler.kinds.of(id).pattern;
  }

  public Outcome of(int id) {
    Trial trial = sampler.trialOf(id);
    if (sampler.isSetAside(id)) {
      return requireNonNull(trial).isClosed() ? sampled(trial) : new Fine();
    }
    Contribution contribution = judged.of(id).contribution();
    if (contribution.adds() || contribution == Contribution.UNKNOWN) {
      return new Fine();
    }
    if (judged.of(judged.originalIfCopy(id)).contribution() == Contribution.LOCKED
        && !sampler.leading.get(id)) {
      return new Locked();
    }
    return judged.of(id).isCopy() ? ofCopy(id, trial) : ofUseless(id, trial);
  }

  /**
   * A copy gets the outcome of the page that it is identical to. The class Copies later picks the
   * address to list.
   */
  private Outcome ofCopy(int id, @Nullable Trial trial) {
    int twin = judged.of(id).original();
    if (identity(id) == identity(twin) && identity(id) != 0) {
      return judged.of(twin).isCopy() ? new Fine() : of(twin);
    }
    return hasRefused(trial) ? sampled(requireNonNull(trial)) : new ViewOf(twin);
  }

  private Outcome ofUseless(int id, @Nullable Trial trial) {
    Kind kind = sampler.kinds.of(id);
    boolean useful = sampler.isUseful(id);
    int original = judged.of(id).original();
    boolean large = kind.fetched >= Trial.SAMPLES;
    // A few pages of one kind may well say the same, as an event's dates do.
    boolean repeats =
        original != 0
            && (large
                ? judged.of(id).contribution() == Contribution.NOTHING
                : sampler.kinds.of(original).number != kind.number || judged.of(id).isFiltered());
    if (repeats && !isItsOwnOriginal(id)) {
      // A title alone is weak evidence: many sites give their lists the start page's.
      boolean stays =
          !judged.of(id).isFiltered()
              && ((kind.mostlyAdds() && kind.adding > 2)
                  || ((useful || (!large && !judged.of(id).mostlyCopied()))
                      && !isTiedTo(original, id)));
      return stays ? new Fine() : new ViewOf(original);
    }
    // A mix of filters, or a search, is the first way to an item only by chance.
    if (trial != null && hasRefused(trial) && (!useful || trial.type == Trial.Type.COMBINATION)) {
      return sampled(trial);
    }
    if (useful) {
      return new Fine();
    }
    // A calendar's first months are in another trial than its later ones, since a real page links
    // to them. They are left out with the later ones.
    Trial other = refusing.get(kind.number);
    if (other == null) {
      return new Fine();
    }
    LinkedUrl page = sampler.arrival(id);
    return page.step() || (page.continues() && !kind.mostlyAdds()) ? sampled(other) : new Fine();
  }

  /**
   * Returns whether a page belongs to another, as its history does. A list's further page does not,
   * and neither does a list that only shares its name with some page elsewhere.
   */
  private boolean isTiedTo(int original, int id) {
    LinkedUrl page = sampler.arrival(id);
    UrlParts other = UrlParts.of(sampler.store.url(original));
    return !page.isInSeries()
        && ((page.parent() == original && sampler.arrival(original).parent() != 0)
            || page.url().sharesIdWith(other));
  }

  /** Two pages may each seem to repeat the other. */
  private boolean isItsOwnOriginal(int id) {
    return IntStream.iterate(
            judged.of(id).original(), at -> at != 0, at -> judged.of(at).original())
        .limit(Trial.SAMPLES)
        .anyMatch(at -> at == id);
  }

  private long identity(int id) {
    return sampler.store.row(id).digest().identity();
  }

  private static boolean hasRefused(@Nullable Trial trial) {
    return trial != null && trial.isClosed() && trial.hasWaiting();
  }

  private static boolean isTrap(Trial trial) {
    return trial.type == Trial.Type.SERIES || trial.linksToItself;
  }

  private static Sampled sampled(Trial trial) {
    return new Sampled(trial.firstSetAside, isTrap(trial), trial.useless, trial.examples);
  }
}
