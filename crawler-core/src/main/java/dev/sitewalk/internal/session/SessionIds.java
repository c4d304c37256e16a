package dev.sitewalk.internal.session;

import dev.sitewalk.internal.url.IdPlace;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a run knows of its site's session ids. Workers read it and never wait for it: only the
 * crawl's own thread adds to it, through {@link SessionIdTrials}.
 */
public final class SessionIds {
  private static final int LENGTH_SLACK = 4;

  /** After so many values of one place, their outcome stands for all others. */
  static final int TRIED_VALUES = 3;

  /** The places that have another id on every load, each with one such id. */
  final Map<IdPlace, String> fresh = new ConcurrentHashMap<>();

  /** The places that have been tried for that. */
  final Set<IdPlace> tried = ConcurrentHashMap.newKeySet();

  /** For values that stay the same from load to load: whether each that was tried is an id. */
  final Map<IdPlace, Map<String, Boolean>> lasting = new ConcurrentHashMap<>();

  private final Map<IdPlace, Integer> dropped = new ConcurrentHashMap<>();

  /** Returns the links of a page that may still hold an id. */
  public List<LinksWithId> suspectsAmong(PageUrl page, List<PageUrl> links, Scope scope) {
    List<LinksWithId> suspects = LinksWithId.among(page, links, scope);
    suspects.removeIf(each -> isSteady(each.place()) && !each.mayHoldLastingId());
    return suspects;
  }

  /** Returns whether a second load has shown that a place does not get a new id on each. */
  boolean isSteady(IdPlace place) {
    return tried.contains(place) && !fresh.containsKey(place);
  }

  /** Drops the ids that differ on every load. */
  public PageUrl drop(PageUrl url) {
    return fresh.isEmpty() ? url : drop(url, fresh);
  }

  /**
   * Returns what drops all the known ids from a page's links, or null if they have none. An id that
   * lasts is dropped only where nearly all links have it, since elsewhere it may choose a page.
   */
  public @Nullable UnaryOperator<PageUrl> dropperFor(List<LinksWithId> suspects) {
    Map<IdPlace, String> own = new HashMap<>();
    boolean anyFresh = false;
    for (LinksWithId each : suspects) {
      anyFresh |= each.links().stream().anyMatch(link -> !drop(link).equals(link));
      if (each.mayHoldLastingId() && Boolean.TRUE.equals(isLastingId(each))) {
        own.put(each.place(), each.value());
      }
    }
    return anyFresh || !own.isEmpty() ? url -> drop(drop(url), own) : null;
  }

  /** Returns null if that has yet to be tried. */
  @Nullable Boolean isLastingId(LinksWithId carriers) {
    Map<String, Boolean> values = lasting.getOrDefault(carriers.place(), Map.of());
    Boolean known = values.get(carriers.value());
    return (known != null || values.size() < TRIED_VALUES)
        ? known
        : Boolean.valueOf(!values.containsValue(false));
  }

  /** Returns a URL with an id in it again, or null if none is known. */
  public @Nullable PageUrl restore(PageUrl url) {
    return fresh.entrySet().stream()
        .filter(id -> id.getKey().valueIn(url) == null)
        .map(id -> id.getKey().addTo(url, id.getValue()))
        .findFirst()
        .orElse(null);
  }

  /** Counts the links from which ids were dropped. */
  public void count(PageUrl written, PageUrl clean) {
    Map<IdPlace, String> gone = new HashMap<>(IdPlace.in(written));
    gone.entrySet().removeAll(IdPlace.in(clean).entrySet());
    gone.keySet().forEach(place -> dropped.merge(place, 1, Integer::sum));
  }

  /** Returns a line for each kind of id that was dropped. */
  public List<Message> rules() {
    return dropped.entrySet().stream()
        .sorted(Comparator.comparing(id -> id.getKey().toString()))
        .map(id -> rule(id.getKey(), Words.count(id.getValue(), "link")))
        .toList();
  }

  private static Message rule(IdPlace place, String links) {
    Object remedy =
        place.inQuery()
            ? Message.setting(Setting.KEEP_PARAM, place.name())
            : Setting.NO_TRAP_DETECTION;
    return Message.of(
        place, " is a session id: dropped from ", links, ". If it makes a page, use ", remedy, ".");
  }

  private static PageUrl drop(PageUrl url, Map<IdPlace, String> ids) {
    PageUrl clean = url;
    for (Map.Entry<IdPlace, String> id : ids.entrySet()) {
      String value = id.getKey().valueIn(clean);
      int slack = id.getKey().name().isEmpty() ? 0 : LENGTH_SLACK;
      if (value != null && Math.abs(value.length() - id.getValue().length()) <= slack) {
        clean = id.getKey().removeFrom(clean);
      }
    }
    return clean;
  }
}
