package dev.sitewalk.internal.kind;

import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * Judges pages again once a walk has ended. The first pages of a kind were judged before its
 * pattern and its template were known, and a view may have come before its original.
 */
final class SecondJudging {
  private SecondJudging() {}

  static void review(Sampler sampler) {
    Kinds kinds = sampler.kinds;
    KnownPages pages = sampler.pages;
    PageJudge judge = sampler.judge;
    kinds.clear();
    pages.store.forEachUrl(pages::has, (url, id) -> kinds.assign(id, UrlParts.of(url)));

    BitSet early = new BitSet();
    for (int id : pages.inOrder().filter(id -> !judge.files.get(id)).toArray()) {
      TitleTemplate titles = kinds.of(id).titles;
      if (titles.isLearning() && pages.judged(id).contribution() != Contribution.UNKNOWN) {
        early.set(id);
        titles.learn(pages.store.row(id).digest());
      }
    }
    IntConsumer judgeAgain = id -> judge.judge(sampler.arrival(id), false);
    IntPredicate lost = id -> judge.owners.lostToOriginal.get(id) && !judge.files.get(id);
    // The first round settles who owns the subjects of those pages.
    pages.inOrder().filter(early::get).forEach(judgeAgain);
    pages
        .inOrder()
        .filter(lost.or(early::get).or(id -> !pages.judged(id).adds()))
        .forEach(judgeAgain);
    pages.inOrder().forEach(id -> kinds.of(id).count(pages.judged(id).contribution()));
  }
}
