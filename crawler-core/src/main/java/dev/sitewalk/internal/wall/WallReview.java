package dev.sitewalk.internal.wall;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.notfound.SiteProfile;
import dev.sitewalk.internal.page.Fingerprint;
import dev.sitewalk.internal.page.Part;
import dev.sitewalk.internal.record.Merger;
import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Groups;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.Checks;
import dev.sitewalk.internal.visit.Signature;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Wall;
import dev.sitewalk.text.Words;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the walls that show only beside other pages and the run before: holding pages and detours.
 */
public final class WallReview {
  private static final int SEVERAL = 3;
  private static final int MAX_CONTROLS = 20;

  private final CrawlStore store;
  private final CrawlStore before;
  private final Recorder recorder;
  private final Checks checks;
  private final SiteProfile profile;
  private final BitSet listedBefore;
  private final int several;
  private final BitSet controlled = new BitSet();
  private boolean revised;

  public WallReview(
      CrawlStore store,
      Recorder recorder,
      Checks checks,
      SiteProfile profile,
      BitSet listedBefore) {
    this.store = store;
    this.before = store.before();
    this.recorder = recorder;
    this.checks = checks;
    this.profile = profile;
    this.listedBefore = listedBefore;
    this.several = listedBefore.cardinality() <= SEVERAL + 1 ? 2 : SEVERAL;
  }

  /**
   * Gives the pages behind walls their last facts back. Returns true if there were any, so that the
   * crawl must go round again.
   */
  public boolean review(Verdicts verdicts) throws InterruptedException {
    revised = false;
    if (listedBefore.isEmpty()) {
      return false;
    }
    Groups alike = new Groups();
    BitSet changed = store.newAnswers();
    for (int id = changed.nextSetBit(0); id >= 0; id = changed.nextSetBit(id + 1)) {
      Row now = store.row(id);
      Row then = before.row(id);
      long sign = now.isFailure() ? 0 : Signature.of(now);
      if (sign == 0 || profile.meansNotFound(sign) || !hasTurned(then, now)) {
        changed.clear(id);
      } else if (recorder.isWall(sign) || (then.fault() != null && then.fault().sign() == sign)) {
        wall(now);
      } else {
        alike.add(sign, id);
      }
    }
    for (int[] group : alike.ofAtLeast(several)) {
      int[] listed =
          IntStream.of(group)
              .filter(id -> listedBefore.get(id) && before.row(id).content() != null)
              .limit(50)
              .toArray();
      if (listed.length >= several
          && (store.row(listed[0]).content() != null
              ? isHoldingPage(listed)
              : isDetour(listed, verdicts))) {
        IntStream.of(group).mapToObj(store::row).forEach(this::wall);
      }
    }
    // Pages that were cut off by those walls are about to be reached again.
    for (int id = revised ? -1 : changed.nextSetBit(0); id >= 0; id = changed.nextSetBit(id + 1)) {
      checkCutOff(id, verdicts);
    }
    return revised;
  }

  private static boolean hasTurned(Row then, Row now) {
    if (then.record() == null || then.answer().isError()) {
      return true;
    }
    Content was = then.content();
    Content is = now.content();
    if (was == null || is == null) {
      return was != null || is != null || !then.answer().isTemporaryRedirect();
    }
    return CrawlSettings.isSameView(was.reading(), is.reading())
        && print(then).version() == print(now).version()
        && print(then).text() != print(now).text();
  }

  /** The pages all say the same now, apart from their address and numbers. */
  private boolean isHoldingPage(int[] ids) throws InterruptedException {
    // A product that is sold out may lose its text, but it keeps its picture.
    if (IntStream.of(ids)
            .mapToObj(this::keptImages)
            .filter(kept -> !kept.isEmpty())
            .distinct()
            .count()
        >= several) {
      return false;
    }
    List<Fingerprint> then = IntStream.of(ids).mapToObj(id -> print(before.row(id))).toList();
    List<Fingerprint> now = IntStream.of(ids).mapToObj(id -> print(store.row(id))).toList();
    if (!differ(now, Fingerprint::text)) {
      return differ(then, Fingerprint::text);
    }
    // Pages that never differed in more than that, as a gallery's do, have only had their template
    // changed.
    if (!differ(then, print -> print.gist().loose())) {
      return false;
    }
    if (!differ(now, print -> print.gist().strict()) || differ(now, Fingerprint::numberless)) {
      return true;
    }
    // They differ in a short number. A price stays on a second load, and a request's number does
    // not.
    Visit again = checks.reload(ids[0], store.url(ids[0]));
    return again != null
        && again.page() != null
        && again.page().facts().fingerprint().text() != now.get(0).text();
  }

  private Set<Integer> keptImages(int id) {
    Set<Integer> then = requireNonNull(before.row(id).content()).parts().values();
    return requireNonNull(store.row(id).content()).parts().list().stream()
        .filter(part -> part.kind() == Part.Kind.IMAGE && then.contains(part.value()))
        .map(Part::value)
        .collect(Collectors.toSet());
  }

  /**
   * The pages all redirect to one path. That is meant if it is a page that was listed already, or
   * if each gets a page of its own there.
   */
  private boolean isDetour(int[] ids, Verdicts verdicts) {
    int[] ends = IntStream.of(ids).map(verdicts::destination).distinct().toArray();
    if (IntStream.of(ends)
        .anyMatch(end -> !verdicts.isListed(end) && verdicts.reason(end) != Reason.CANONICAL)) {
      return true;
    }
    if (ends.length > 1) {
      return IntStream.of(ends).mapToLong(end -> Signature.of(store.row(end))).distinct().count()
          == 1;
    }
    return !listedBefore.get(ends[0]);
  }

  /**
   * A wall on a hub hides the pages that would show it to be one. So where a page has changed and
   * listed pages have lost their last link with that, one of them is asked for as a control.
   */
  private void checkCutOff(int id, Verdicts verdicts) throws InterruptedException {
    Row then = before.row(id);
    Row now = store.row(id);
    if (then.content() == null || controlled.get(id)) {
      return;
    }
    int[] cutOff =
        now.answer()
            .links()
            .lostFrom(then.answer().links())
            .filter(lost -> listedBefore.get(lost) && !verdicts.isMet(lost))
            .toArray();
    if (cutOff.length < (now.answer().links().lacksMostOf(then.answer().links()) ? 1 : 2)) {
      return;
    }
    if (now.content() != null) {
      recorder.doubt(now);
    }
    if (controlled.cardinality() == MAX_CONTROLS) {
      return;
    }
    controlled.set(id);
    int control = cutOff[cutOff.length / 2];
    Visit visit = checks.load(control, store.url(control));
    if (visit == null) {
      return;
    }
    Row answer = recorder.preview(visit);
    long sign = Signature.of(answer);
    Content was = before.row(control).content();
    boolean same =
        sign == Signature.of(now)
            && was != null
            && Signature.of(before.row(control)) != Signature.of(then);
    boolean sentBack = sign == Signature.place(now.url()) && !profile.meansNotFound(sign);
    boolean walled =
        answer.fault() != null && (answer.fault().wall() != null || answer.fault().status() == 503);
    if (same || sentBack || walled) {
      wall(now);
    }
  }

  private void wall(Row row) {
    String location = row.answer().location();
    revised |=
        recorder.wall(
            row,
            location == null ? Wall.Kind.HOLDING_PAGE : Wall.Kind.DETOUR,
            location == null
                ? Merger.HOLDING_PAGE
                : "it was sent to " + Words.cut(location, 200) + ", as other pages were",
            Signature.of(row));
  }

  private static boolean differ(List<Fingerprint> prints, ToLongFunction<Fingerprint> hash) {
    return prints.stream().mapToLong(hash).distinct().count() > 1;
  }

  private static Fingerprint print(Row row) {
    return requireNonNull(row.content()).facts().fingerprint();
  }
}
