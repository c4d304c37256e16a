package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * Refuses a family of URLs that only navigation links to, one from each page, once its samples are
 * all {@code noindex} and {@code nofollow}: "cite this page", "log in and come back here". A family
 * is the URLs that differ in one value or one segment.
 */
final class DeadEndRule implements LinkRule {
  static final int SAMPLES = 5;

  private static final int MAX_FAMILIES = 20_000;
  private static final int MAX_PARAMETERS = 6;

  private final IntUnaryOperator referrers;
  private final Disproofs disproofs;
  private final boolean followsNofollow;
  private final Map<String, Trial> trials = new HashMap<>();
  private final RecentHashes alive = new RecentHashes();
  private final BitSet inContent = new BitSet();

  private static final class Trial {
    final Sampling sampling = new Sampling(SAMPLES);
    int lastReferrer;
  }

  DeadEndRule(IntUnaryOperator referrers, boolean followsNofollow, Disproofs disproofs) {
    this.followsNofollow = followsNofollow;
    this.referrers = referrers;
    this.disproofs = disproofs;
  }

  @Override
  public void linked(int source, int target, LinkKind kind, boolean first) {
    if (kind != LinkKind.NAVIGATION) {
      inContent.set(target);
    }
  }

  @Override
  public boolean yieldsTo(LinkKind kind) {
    return kind != LinkKind.NAVIGATION;
  }

  @Override
  public Decision decide(Row next) {
    if (inContent.get(next.id())) {
      return Decision.FETCH;
    }
    int referrer = referrers.applyAsInt(next.id());
    Map<String, Trial> families = new LinkedHashMap<>();
    for (String family : familiesOf(next.url())) {
      if (!alive.contains(Hashes.of(family))
          && !disproofs.contains(family)
          && (trials.size() < MAX_FAMILIES || trials.containsKey(family))) {
        Trial trial = trials.computeIfAbsent(family, key -> new Trial());
        // A page that links to several is a menu of pages, and not a page with its tools.
        if (trial.lastReferrer != referrer) {
          families.put(family, trial);
        }
      }
    }
    for (Map.Entry<String, Trial> family : families.entrySet()) {
      if (family.getValue().sampling.refusesNext()) {
        family.getValue().sampling.refuse();
        family.getValue().lastReferrer = referrer;
        return new Decision.View(
            "like " + Words.cut(family.getKey(), 200),
            "only navigation links to them, and all of the "
                + SAMPLES
                + " or more that were tried are noindex and nofollow",
            Message.of(Setting.NO_TRAP_DETECTION));
      }
    }
    if (families.values().stream().anyMatch(trial -> trial.sampling.isWaiting())) {
      return Decision.WAIT;
    }
    for (Trial trial : families.values()) {
      trial.sampling.take(next.id());
      trial.lastReferrer = referrer;
    }
    return Decision.FETCH;
  }

  @Override
  public void visited(Row page) {
    Content content = page.content();
    boolean dead =
        content != null
            && content.directives().noindex() != null
            && content.directives().nofollow()
            && !followsNofollow;
    for (String family : familiesOf(page.url())) {
      Trial trial = trials.get(family);
      if (!dead && !page.answer().isError()) {
        alive.putIfAbsent(Hashes.of(family), page.id());
        disproofs.add(family, trial == null ? null : trial.sampling);
        trials.remove(family);
      } else if (trial != null && trial.sampling.finish(page.id())) {
        trial.sampling.count(dead);
      }
    }
  }

  /**
   * Returns the URL with each of its values, and each of its last two segments, blanked in turn.
   */
  static List<String> familiesOf(PageUrl url) {
    List<String> families = new ArrayList<>();
    List<String> pairs = url.parameters();
    String path = url.path();
    for (int i = 0; i < pairs.size() && pairs.size() <= MAX_PARAMETERS; i++) {
      List<String> blanked = new ArrayList<>(pairs);
      blanked.set(i, ParameterFilter.nameOf(pairs.get(i)) + "=*");
      families.add(path + "?" + String.join("&", blanked));
    }
    String rest = url.pathAndQuery();
    int end = path.endsWith("/") ? path.length() - 1 : path.length();
    for (int segments = 0; segments < 2 && end > 0; segments++) {
      int start = path.lastIndexOf('/', end - 1) + 1;
      families.add(rest.substring(0, start) + "*" + rest.substring(end));
      end = start - 1;
    }
    return families;
  }
}
