package dev.sitewalk.internal.session;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.model.PageDiff;
import dev.sitewalk.internal.model.PageTemplate;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.url.IdPlace;
import dev.sitewalk.internal.url.PageUrl;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a value in a page's links is a session id. It is if a second load of the page
 * has another in its place, or if nearly all links carry it; and if, with another value or none,
 * those links lead to the same pages. The trials run on the crawl's own thread, which holds no lock
 * and no share of the heap, so nothing can wait for them that they wait for.
 */
public record SessionIdTrials(SessionIds ids, Loader loader) {
  private static final int MAX_PLACES = 40;

  /** Loads a URL as it is, with no id dropped. */
  public interface Loader {
    Load load(PageUrl url) throws InterruptedException;
  }

  /** An answer: its page if it is one, and where its links or its redirect lead. */
  public record Load(@Nullable ParsedPage page, List<PageUrl> targets) {}

  /** Tries the suspects of a page. Returns true if it has ids, so that it must be read again. */
  public boolean findIn(PageUrl page, List<LinksWithId> suspects) throws InterruptedException {
    for (LinksWithId suspect : suspects) {
      IdPlace place = suspect.place();
      if (ids.tried.size() < MAX_PLACES && !ids.tried.contains(place)) {
        if (isFresh(page, suspect)) {
          ids.fresh.put(place, suspect.value());
        }
        ids.tried.add(place);
      }
      if (suspect.mayHoldLastingId() && ids.isSteady(place) && ids.isLastingId(suspect) == null) {
        boolean isId = changesNoPage(suspect, place::removeFrom);
        ids.lasting
            .computeIfAbsent(place, key -> new ConcurrentHashMap<>())
            .put(suspect.value(), isId);
      }
    }
    return ids.dropperFor(suspects) != null;
  }

  private boolean isFresh(PageUrl page, LinksWithId first) throws InterruptedException {
    IdPlace place = first.place();
    Set<PageUrl> second = new HashSet<>(loader.load(page).targets());
    Map<PageUrl, PageUrl> withOtherValue = new HashMap<>();
    second.stream()
        .filter(link -> place.valueIn(link) != null)
        .forEach(link -> withOtherValue.put(place.removeFrom(link), link));
    return first.links().stream().noneMatch(second::contains)
        && changesNoPage(first, link -> withOtherValue.get(place.removeFrom(link)));
  }

  private boolean changesNoPage(LinksWithId carriers, Function<PageUrl, @Nullable PageUrl> change)
      throws InterruptedException {
    for (PageUrl link : carriers.samples()) {
      PageUrl other = change.apply(link);
      if (other == null || !isSamePage(link, other)) {
        return false;
      }
    }
    return true;
  }

  /** What differs between two loads of one, such as a count of visitors, may differ here too. */
  private boolean isSamePage(PageUrl one, PageUrl other) throws InterruptedException {
    ParsedPage first = loader.load(one).page();
    ParsedPage second =
        first == null || first.blocks().isEmpty() ? null : loader.load(other).page();
    if (first == null || second == null) {
      return false;
    }
    PageDiff diff = new PageDiff(first.content().lang());
    if (diff.between(first.content(), second.content()).isEmpty()) {
      return true;
    }
    ParsedPage again = loader.load(one).page();
    PageTemplate template =
        PageTemplate.of(first.content()).with(requireNonNullElse(again, first).content());
    return template.steady().blocks().size() > 1 && template.explains(diff, second.content());
  }
}
