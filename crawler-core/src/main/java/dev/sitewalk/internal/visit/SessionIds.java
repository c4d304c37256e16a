package dev.sitewalk.internal.visit;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.page.Block;
import dev.sitewalk.internal.url.IdPlace;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a site's session ids, and drops them from links. A value is one if a second load of the
 * page has another in its place, or if nearly all of a page's links carry it; and if, with another
 * value or none, those links lead to the same pages. Safe for many threads.
 */
public final class SessionIds {
  private static final int LENGTH_SLACK = 4;

  private static final int TRIALS = 3;
  private static final int MAX_PLACES = 40;

  /** The places whose values are dropped everywhere, each with one such value. */
  private final Map<IdPlace, String> fresh = new ConcurrentHashMap<>();

  private final Map<IdPlace, AtomicInteger> dropped = new ConcurrentHashMap<>();
  private final Set<IdPlace> reloaded = new HashSet<>();

  /** For values that stay the same from load to load: whether each that was tried is an id. */
  private final Map<IdPlace, Map<String, Boolean>> tried = new HashMap<>();

  /** Loads a page as it is, or returns null if that may not be done. */
  interface Loader {
    @Nullable Visit load(PageUrl url) throws InterruptedException;
  }

  /** The links of one page that have something in one place. */
  private record Carriers(IdPlace place, List<PageUrl> links) {
    String value() {
      return requireNonNull(place.valueIn(links.get(0)));
    }

    boolean shareValue() {
      return links.stream().allMatch(link -> value().equals(place.valueIn(link)));
    }

    /** The first and the last, since one page may ignore a parameter that chooses another. */
    List<PageUrl> samples() {
      return Stream.of(links.get(0), links.get(links.size() - 1)).distinct().toList();
    }
  }

  /** Drops the ids that are known so far. */
  PageUrl drop(PageUrl url) {
    return fresh.isEmpty() ? url : drop(url, fresh);
  }

  /** Returns a URL with an id in it again, or null if none is known. */
  @Nullable PageUrl restore(PageUrl url) {
    return fresh.entrySet().stream()
        .filter(id -> id.getKey().valueIn(url) == null)
        .map(id -> id.getKey().addTo(url, id.getValue()))
        .findFirst()
        .orElse(null);
  }

  /** Returns a line for each kind of id that was dropped. */
  public List<Message> rules() {
    return dropped.entrySet().stream()
        .sorted(Comparator.comparing(id -> id.getKey().toString()))
        .map(
            id ->
                Message.of(
                    id.getKey(),
                    " is a session id: dropped from ",
                    Words.count(id.getValue().get(), "link"),
                    ". If it makes a page, use ",
                    id.getKey().inQuery()
                        ? Message.setting(Setting.KEEP_PARAM, id.getKey().name())
                        : Setting.NO_TRAP_DETECTION,
                    "."))
        .toList();
  }

  /**
   * Looks for ids in a page's links, or in its redirect.
   *
   * @param links those that may be followed
   * @return what drops all of the page's ids, or null if {@link #drop} had done so already
   */
  @Nullable UnaryOperator<PageUrl> inspect(
      PageUrl page, List<PageUrl> links, Scope scope, Loader loader) throws InterruptedException {
    Map<IdPlace, List<PageUrl>> byPlace = new LinkedHashMap<>();
    for (PageUrl link : links) {
      IdPlace.forEach(
          link,
          (place, value) -> {
            if (!scope.site().parameters().keeps(place.name())
                && !value.equals(place.valueIn(page))) {
              byPlace.computeIfAbsent(place, key -> new ArrayList<>()).add(link);
            }
          });
    }
    Map<IdPlace, String> own = new HashMap<>();
    boolean found = false;
    for (Map.Entry<IdPlace, List<PageUrl>> entry : byPlace.entrySet()) {
      Carriers all = new Carriers(entry.getKey(), entry.getValue());
      boolean carried = IdPlace.isCarried(all.links().size(), links.size()) && all.shareValue();
      // A value on nearly every link may be as plain as a counter.
      Carriers carriers =
          new Carriers(
              all.place(),
              all.links().stream()
                  .filter(
                      link ->
                          (carried
                                  || IdPlace.looksLikeId(requireNonNull(all.place().valueIn(link))))
                              && scope.refusal(link) == null)
                  .toList());
      if (carriers.links().isEmpty()) {
        continue;
      }
      synchronized (this) {
        if (isFresh(page, carriers, loader)) {
          found = true;
        } else if (carried
            && IdPlace.looksLikeId(carriers.value())
            && isCarriedId(carriers, loader)) {
          own.put(carriers.place(), carriers.value());
        }
      }
    }
    return found || !own.isEmpty() ? url -> drop(drop(url), own) : null;
  }

  /** Counts the links from which ids were dropped. */
  void count(PageUrl written, PageUrl clean) {
    IdPlace.forEach(
        written,
        (place, value) -> {
          if (!value.equals(place.valueIn(clean))) {
            dropped.computeIfAbsent(place, key -> new AtomicInteger()).incrementAndGet();
          }
        });
  }

  private boolean isFresh(PageUrl page, Carriers first, Loader loader) throws InterruptedException {
    IdPlace place = first.place();
    if (fresh.containsKey(place)) {
      return first.links().stream().anyMatch(link -> !drop(link).equals(link));
    }
    if (reloaded.size() == MAX_PLACES || !reloaded.add(place)) {
      return false;
    }
    Visit again = loader.load(page);
    List<PageUrl> second = again == null ? List.of() : again.targets();
    if (first.links().stream().anyMatch(second::contains)) {
      return false;
    }
    for (PageUrl link : first.samples()) {
      PageUrl other =
          second.stream()
              .filter(
                  each ->
                      place.valueIn(each) != null
                          && place.removeFrom(each).equals(place.removeFrom(link)))
              .findFirst()
              .orElse(null);
      if (other == null || !isSamePage(link, other, loader)) {
        return false;
      }
    }
    fresh.put(place, first.value());
    return true;
  }

  /**
   * A server that ties its id to the visitor's address gives the same one on every load. After a
   * few trials, their outcome stands for all values.
   */
  private boolean isCarriedId(Carriers carriers, Loader loader) throws InterruptedException {
    IdPlace place = carriers.place();
    Map<String, Boolean> values =
        tried.size() == MAX_PLACES
            ? tried.getOrDefault(place, Map.of("", false))
            : tried.computeIfAbsent(place, key -> new HashMap<>());
    if (values.containsKey(carriers.value())) {
      return values.get(carriers.value());
    }
    if (values.size() == TRIALS || values.containsKey("")) {
      return !values.containsValue(false);
    }
    boolean same = true;
    for (PageUrl link : carriers.samples()) {
      same = same && isSamePage(link, place.removeFrom(link), loader);
    }
    values.put(carriers.value(), same);
    return same;
  }

  /**
   * What differs between two loads of the first, such as a count of visitors, may differ between
   * the two as well.
   */
  private static boolean isSamePage(PageUrl one, PageUrl other, Loader loader)
      throws InterruptedException {
    List<String> first = content(loader.load(one));
    List<String> second = first.isEmpty() ? List.of() : content(loader.load(other));
    if (second.isEmpty() || first.equals(second)) {
      return !second.isEmpty();
    }
    List<String> steady = new ArrayList<>(first);
    steady.retainAll(new HashSet<>(content(loader.load(one))));
    return steady.size() > 1
        && steady.size() < first.size()
        && first.size() == second.size()
        && new HashSet<>(second).containsAll(steady);
  }

  /** Returns a page's blocks without their links' addresses; none if it is no page. */
  private static List<String> content(@Nullable Visit visit) {
    return visit == null || visit.page() == null
        ? List.of()
        : visit.page().blocks().stream()
            .map(block -> block.kind() == Block.Kind.IMAGE ? block.target() : block.text())
            .toList();
  }

  private static PageUrl drop(PageUrl url, Map<IdPlace, String> ids) {
    PageUrl clean = url;
    for (Map.Entry<IdPlace, String> id : ids.entrySet()) {
      String value = id.getKey().valueIn(clean);
      if (value != null
          && Math.abs(value.length() - id.getValue().length())
              <= (id.getKey().name().isEmpty() ? 0 : LENGTH_SLACK)) {
        clean = id.getKey().removeFrom(clean);
      }
    }
    return clean;
  }
}
