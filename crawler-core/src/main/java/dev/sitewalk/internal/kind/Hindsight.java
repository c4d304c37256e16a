package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.page.PageDigest;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Judges pages again once a walk has ended. The first pages of a kind were judged before its
 * pattern and its template were known, and a view may have come before its original.
 */
final class Hindsight {
  private Hindsight() {}

  static void review(Sampler sampler) {
    Kinds kinds = sampler.kinds;
    PageJudge judge = sampler.judge;
    BitSet judged = new BitSet();
    inOrder(sampler).forEach(judged::set);
    kinds.clear();
    sampler.store.forEachUrl(judged::get, (url, id) -> kinds.assign(id, UrlParts.of(url)));

    BitSet early = new BitSet();
    inOrder(sampler)
        .filter(
            id ->
                judge.contribution(id) != Contribution.UNKNOWN && kinds.of(id).titles.isLearning())
        .forEach(
            id -> {
              early.set(id);
              PageDigest digest = Arrival.digestOf(sampler.store.row(id));
              if (digest.isKnown()) {
                kinds.of(id).titles.learn(digest);
              }
            });
    // The first round settles who owns the subjects of those pages.
    judgeAgain(sampler, early::get);
    judgeAgain(
        sampler,
        id -> early.get(id) || judge.owners.robbed.get(id) || !judge.contribution(id).adds());
    inOrder(sampler).forEach(id -> kinds.of(id).count(judge.contribution(id)));
  }

  private static void judgeAgain(Sampler sampler, IntPredicate wanted) {
    inOrder(sampler)
        .filter(wanted)
        .mapToObj(sampler.store::row)
        .forEach(
            row ->
                sampler.judge.judge(
                    sampler.arrival(row, UrlParts.of(row.url()), sampler.kinds.of(row.id())),
                    false));
  }

  private static IntStream inOrder(Sampler sampler) {
    return IntStream.range(0, sampler.judged()).map(sampler.order::get);
  }
}
