package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlPattern;
import dev.sitewalk.result.Reason;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * The setting that would skip a trap, tried on the URLs that were met so that it does what it says.
 */
final class TrapAdvice {
  /**
   * Each trap's patterns are tried on every listed URL, so past this many traps only the entrances
   * count.
   */
  private static final int TRAPS_WITH_COSTS = 20;

  private final List<UrlPattern> patterns;
  private final List<String> strippable;
  private final int[] missedEntrances;
  private final int[] listedMatches;
  private final List<PageUrl> entrances = new ArrayList<>();
  private boolean manyEntrances;

  /**
   * The patterns go from the narrowest to the widest. Parameters to strip, if there are any, come
   * before all of them.
   */
  TrapAdvice(List<String> patterns, List<String> strippable) {
    this.patterns = patterns.stream().map(UrlPattern::of).toList();
    this.strippable = strippable;
    this.missedEntrances = new int[patterns.size()];
    this.listedMatches = new int[patterns.size()];
  }

  /** Tries the advice of each trap, in the order of their numbers. */
  static void check(List<TrapAdvice> all, CrawlStore store, Verdicts verdicts) {
    List<TrapAdvice> costed = all.subList(0, Math.min(all.size(), TRAPS_WITH_COSTS));
    store.forEachUrl(
        id -> verdicts.isListed(id) || isEntrance(id, verdicts),
        (url, id) -> {
          if (verdicts.isListed(id)) {
            costed.forEach(advice -> advice.weigh(url));
          } else {
            all.get(verdicts.trap(id) - 1).enter(url);
          }
        });
  }

  Message message() {
    if (!strippable.isEmpty()) {
      return skip(
          strippable.stream().map(name -> Message.setting(Setting.STRIP_PARAM, name)).toList(), 0);
    }
    for (int i = 0; i < patterns.size(); i++) {
      if (missedEntrances[i] == 0) {
        return skip(
            List.of(Message.setting(Setting.EXCLUDE, patterns.get(i).toString())),
            listedMatches[i]);
      }
    }
    return manyEntrances
        ? Message.of("it has too many ways in for one pattern")
        : skip(
            entrances.stream()
                .map(url -> Message.setting(Setting.EXCLUDE, url.pathAndQuery() + "$"))
                .toList(),
            0);
  }

  private static Message skip(List<Message> settings, int lost) {
    return Message.of(
        Message.join(" ", settings),
        " would skip it",
        lost == 0 ? "" : ", and " + Words.count(lost, "listed page") + " with it");
  }

  /** A trap's URL that a listed page leads to. Leaving those out leaves the rest out. */
  private static boolean isEntrance(int id, Verdicts verdicts) {
    return verdicts.reason(id) == Reason.TRAP
        && verdicts.trap(id) != 0
        && verdicts.isListed(verdicts.holder(id));
  }

  private void enter(PageUrl url) {
    manyEntrances |= entrances.size() == 3;
    if (!manyEntrances) {
      entrances.add(url);
    }
    for (int i = 0; i < patterns.size(); i++) {
      missedEntrances[i] += patterns.get(i).matches(url) ? 0 : 1;
    }
  }

  private void weigh(PageUrl listed) {
    for (int i = 0; i < patterns.size(); i++) {
      listedMatches[i] += patterns.get(i).matches(listed) ? 1 : 0;
    }
  }
}
