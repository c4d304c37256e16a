package dev.sitewalk.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.UrlShape;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a URL that differs from a known one only in a parameter that has never made a difference
 * in its folder. Numbers and language codes are always tried, since the next one may be the first
 * that matters.
 */
final class IdleParameterRule implements LinkRule {
  static final int SAMPLES = 10;

  private static final int MAX_TRIALS = 10_000;
  private static final int MAX_PARAMETERS = 8;

  /** While a parameter has shown no more values than this, each is tried once. */
  private static final int FEW_VALUES = 12;

  private static final Pattern ALWAYS_TRIED =
      Pattern.compile("[\\d.,-]*|[a-z]{2}([-_][a-zA-Z]{2,4})?");

  private final CrawlStore store;
  private final Disproofs disproofs;
  private final Map<String, Trial> trials = new HashMap<>();

  /**
   * The content of the first page seen with each address, and with each address less one parameter.
   */
  private final RecentHashes contents = new RecentHashes();

  private final List<String> bornOutByLastPage = new ArrayList<>();

  private static final class Trial {
    final Sampling sampling = new Sampling(SAMPLES);
    final Set<String> values = new HashSet<>();
    boolean matters;
  }

  IdleParameterRule(CrawlStore store, Disproofs disproofs) {
    this.store = store;
    this.disproofs = disproofs;
  }

  @Override
  public Decision decide(Row next) {
    PageUrl url = next.url();
    Map<String, Trial> open = new LinkedHashMap<>();
    for (String pair : pairsOf(url)) {
      Trial trial =
          ALWAYS_TRIED.matcher(ParameterFilter.valueOf(pair)).matches() ? null : trialOf(url, pair);
      if (trial != null && !trial.matters) {
        open.put(pair, trial);
      }
    }
    for (Map.Entry<String, Trial> each : open.entrySet()) {
      String pair = each.getKey();
      Trial trial = each.getValue();
      int known = contentWithOtherValue(url, pair);
      if (known != 0
          && trial.sampling.refusesNext()
          && (trial.values.size() > FEW_VALUES || trial.values.contains(pair))) {
        trial.sampling.refuse();
        remember(url, known);
        String name = ParameterFilter.nameOf(pair);
        return new Decision.View(
            "with another `" + Words.cut(name, 60) + "` in " + Words.cut(UrlShape.folder(url), 200),
            "in " + SAMPLES + " or more trials, that parameter never changed a page",
            Message.setting(Setting.KEEP_PARAM, name));
      }
    }
    if (open.values().stream().anyMatch(trial -> trial.sampling.isWaiting())) {
      return Decision.WAIT;
    }
    open.forEach(
        (pair, trial) -> {
          trial.sampling.take(next.id());
          if (trial.values.size() <= FEW_VALUES) {
            trial.values.add(pair);
          }
        });
    return Decision.FETCH;
  }

  @Override
  public void visited(Row page) {
    PageUrl url = page.url();
    Content content = page.content();
    long copy = content == null ? 0 : content.facts().fingerprint().copy();
    // An answer that is no copy of anything differs from every other.
    int own = (copy != 0 ? Long.hashCode(copy) : Long.hashCode(Hashes.of(url.toString()))) | 1;
    bornOutByLastPage.clear();
    for (String pair : pairsOf(url)) {
      Trial trial = trialOf(url, pair);
      if (trial != null && !trial.matters) {
        int known = page.answer().isError() ? 0 : contentWithOtherValue(url, pair);
        trial.sampling.finish(page.id());
        trial.sampling.count(known == own);
        if (known == own) {
          bornOutByLastPage.add(pair);
        } else if (known != 0) {
          disprove(nameOf(url, pair));
        }
      }
    }
    if (!page.answer().isError()) {
      remember(url, own);
    }
  }

  /**
   * A copy whose menu leads to a page that no other does, as when a parameter unfolds it, is worth
   * fetching. So is a list of items that the same script serves.
   */
  @Override
  public void linked(int source, int target, LinkKind kind, boolean first) {
    if (!first || bornOutByLastPage.isEmpty()) {
      return;
    }
    PageUrl page = store.url(source);
    PageUrl url = store.url(target);
    String query = url.query();
    boolean item = kind == LinkKind.FOLLOW && url.path().startsWith(page.directory());
    for (String pair : List.copyOf(bornOutByLastPage)) {
      if (query == null
          || (item && !Escapes.decode(query).contains(ParameterFilter.nameOf(pair) + "="))) {
        disprove(nameOf(page, pair));
        bornOutByLastPage.remove(pair);
      }
    }
  }

  private void disprove(String name) {
    Trial trial = requireNonNull(trials.get(name));
    trial.matters = true;
    disproofs.add(name, trial.sampling);
  }

  private @Nullable Trial trialOf(PageUrl url, String pair) {
    String name = nameOf(url, pair);
    return disproofs.contains(name) || (trials.size() == MAX_TRIALS && !trials.containsKey(name))
        ? null
        : trials.computeIfAbsent(name, key -> new Trial());
  }

  /**
   * Returns the content of a known page that has another value in the parameter, or none; 0 if
   * there is no such page.
   */
  private int contentWithOtherValue(PageUrl url, String pair) {
    long rest = hashWithout(url, pair);
    int sibling = contents.get(Hashes.mix(rest, Hashes.of(ParameterFilter.nameOf(pair))));
    return sibling != 0 ? sibling : contents.get(rest);
  }

  private void remember(PageUrl url, int content) {
    contents.putIfAbsent(hashWithout(url, "&"), content);
    pairsOf(url)
        .forEach(
            pair ->
                contents.putIfAbsent(
                    Hashes.mix(hashWithout(url, pair), Hashes.of(ParameterFilter.nameOf(pair))),
                    content));
  }

  private static long hashWithout(PageUrl url, String pair) {
    long hash = Hashes.of(url.path());
    for (String other : url.parameters()) {
      hash += other.equals(pair) ? 0 : Hashes.of(other);
    }
    return hash;
  }

  private static List<String> pairsOf(PageUrl url) {
    return url.parameters().size() > MAX_PARAMETERS ? List.of() : url.parameters();
  }

  private static String nameOf(PageUrl url, String pair) {
    return UrlShape.folder(url) + " " + ParameterFilter.nameOf(pair);
  }
}
