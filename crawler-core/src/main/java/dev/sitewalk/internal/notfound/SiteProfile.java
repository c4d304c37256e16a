package dev.sitewalk.internal.notfound;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.store.Bucket;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a site has shown of itself: in this run's probe, and in the last run with no wall. */
public final class SiteProfile {
  private final Memory memory;
  private final Probe probe;
  private final boolean trusted;

  /**
   * What an accepted run leaves for the next.
   *
   * @param startText a hash of the start page's text; 0 if it is not known
   * @param robotsWalledSince since when robots.txt has not been itself; null if it was
   */
  public record Memory(
      @Nullable NotFound notFound, long startText, @Nullable Instant robotsWalledSince) {
    public static Memory load(Bucket bucket) {
      return new Memory(
          NotFound.load(bucket),
          bucket.number("startText"),
          bucket.number("robotsWalledSince") == 0 ? null : bucket.time("robotsWalledSince"));
    }

    public void save(Bucket bucket) {
      if (notFound != null) {
        notFound.save(bucket);
      }
      bucket.set("startText", startText);
      bucket.setTime("robotsWalledSince", requireNonNullElse(robotsWalledSince, Instant.EPOCH));
    }

    /** Returns whether an error is the site's way of saying 404, as a storage bucket's 403 is. */
    public boolean meansNotFound(FetchResult.HttpError error) {
      return notFound != null && error.isFinal() && NotFound.of(error).isStill(notFound);
    }
  }

  /** With {@code believed}, this run's probe is trusted whatever the last one got. */
  public SiteProfile(Memory memory, Probe probe, boolean believed) {
    NotFound answer = probe.answer();
    NotFound last = memory.notFound();
    this.memory =
        last != null ? memory : new Memory(answer, memory.startText, memory.robotsWalledSince);
    this.probe = probe;
    this.trusted = believed || answer == null || last == null || answer.isStill(last);
  }

  public Probe probe() {
    return probe;
  }

  /** Returns false if the probe got something new, which may be a wall. */
  public boolean trustsProbe() {
    return trusted;
  }

  public boolean meansNotFound(FetchResult.HttpError error) {
    return memory.meansNotFound(error);
  }

  /** Returns whether an answer with this {@link Signature} is the site's usual "not found". */
  public boolean meansNotFound(long sign) {
    NotFound answer = probe.answer();
    Fingerprint print = probe.print();
    return trusted
        && answer != null
        && sign == (print != null ? print.wordingHash() : answer.sign());
  }

  /** Returns whether the start page has changed into what the probe gets. */
  public boolean isStartReplaced(long startText) {
    NotFound answer = probe.answer();
    boolean changed = memory.startText() != 0 && memory.startText() != startText;
    return changed && !trusted && answer != null && answer.isStart();
  }

  /** Returns what to remember. What the probe got behind a wall is not the site's "not found". */
  public Memory after(boolean metWall, long startText, @Nullable Instant robotsWalledSince) {
    boolean believed = probe.answer() != null && (trusted || !metWall);
    return new Memory(believed ? probe.answer() : memory.notFound(), startText, robotsWalledSince);
  }
}
