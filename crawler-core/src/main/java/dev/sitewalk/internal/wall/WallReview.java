package dev.sitewalk.internal.wall;

import static dev.sitewalk.internal.wall.HoldingPage.print;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.notfound.SiteProfile;
import dev.sitewalk.internal.record.Merger;
import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Groups;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.Checks;
import dev.sitewalk.internal.visit.Signature;
import dev.sitewalk.internal.visit.Versions;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Wall;
import dev.sitewalk.text.Words;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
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
  private final boolean relaunched;
  private final int several;
  private final BitSet controlled = new BitSet();
  private final Set<Long> walledTexts = new HashSet<>();
  private boolean revised;

  public WallReview(
      CrawlStore store,
      Recorder recorder,
      Checks checks,
      SiteProfile profile,
      BitSet listedBefore,
      boolean relaunched) {
    this.relaunched = relaunched;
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
      // A new site may send its old addresses wherever it likes.
      if (sign == 0
          || (relaunched && now.content() == null)
          || profile.meansNotFound(sign)
          || !hasTurned(then, now)) {
        changed.clear(id);
      } else if (isScriptChallenge(then, now)
          || recorder.isWall(sign)
          || (then.fault() != null && then.fault().sign() == sign)) {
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
              ? new HoldingPage(store, before, checks, several).isShownBy(listed)
              : isDetour(listed, verdicts))) {
        IntStream.of(group).mapToObj(store::row).forEach(this::wall);
      }
    }
    if (!walledTexts.isEmpty()) {
      wallSameTexts(changed);
    }
    // Pages that were cut off by those walls are about to be reached again.
    for (int id = revised || relaunched ? -1 : changed.nextSetBit(0);
        id >= 0;
        id = changed.nextSetBit(id + 1)) {
      checkCutOff(id, verdicts);
    }
    return revised;
  }

  /**
   * Marks pages as walled whose text equals a walled page's. Signatures miss some, since they omit
   * the words of a page's URL: "Back soon" gets another signature at /back.
   */
  private void wallSameTexts(BitSet ids) {
    ids.stream()
        .mapToObj(store::row)
        .filter(
            row ->
                row.fault() == null
                    && row.content() != null
                    && walledTexts.contains(print(row).text()))
        .forEach(this::wall);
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
    return print(then).version() == print(now).version()
        ? CrawlSettings.isSameView(was.reading(), is.reading())
            && print(then).text() != print(now).text()
        : Versions.of(was, is).hasOtherBytes();
  }

  /**
   * A firewall may hand out an empty page whose script lets a browser in, and that engines must not
   * keep.
   */
  private boolean isScriptChallenge(Row then, Row now) {
    Content was = then.content();
    Content is = now.content();
    return listedBefore.get(now.id())
        && was != null
        && is != null
        && !was.facts().mostlyScript()
        && is.facts().mostlyScript()
        && is.facts().synopsis().heading().isEmpty()
        && is.directives().noindex() != null
        && is.directives().nofollow();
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
    if (row.content() != null) {
      walledTexts.add(print(row).text());
    }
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
}
