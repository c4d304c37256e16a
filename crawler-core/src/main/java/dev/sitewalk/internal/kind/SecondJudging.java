package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.model.PageDigest;
import java.util.BitSet;
import java.util.function.IntPredicate;

/**
 * Judges pages again once a walk has ended. The first pages of a kind were judged before its
 * pattern and its template were known, and a view may have come before its original.
 */
final class SecondJudging {
  private SecondJudging() {}

  static void review(Sampler sampler) {
    Kinds kinds = sampler.kinds;
    Judgement.Column judged = sampler.judged;
    BitSet fetched = new BitSet();
    sampler.inOrder().forEach(fetched::set);
    kinds.clear();
    sampler.store.forEachUrl(fetched::get, (url, id) -> kinds.assign(id, UrlParts.of(url)));

    BitSet early = new BitSet();
    sampler
        .inOrder()
        .filter(
            id ->
                judged.of(id).contribution() != Contribution.UNKNOWN
                    && !sampler.judge.files.get(id)
                    && kinds.of(id).titles.isLearning())
        .forEach(
            id -> {
              early.set(id);
              PageDigest digest = sampler.store.row(id).digest();
              if (digest.isKnown()) {
                kinds.of(id).titles.learn(digest);
              }
            });
    // The first round settles who owns the subjects of those pages.
    judgeAgain(sampler, early::get);
    judgeAgain(
        sampler,
        id ->
            early.get(id)
                || (sampler.judge.owners.lostToOriginal.get(id) && !sampler.judge.files.get(id))
                || !judged.of(id).adds());
    sampler.inOrder().forEach(id -> kinds.of(id).count(judged.of(id).contribution()));
  }

  private static void judgeAgain(Sampler sampler, IntPredicate wanted) {
    sampler.inOrder().filter(wanted).forEach(id -> sampler.judge.judge(sampler.arrival(id), false));
  }
}
