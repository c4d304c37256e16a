package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.page.Fingerprint;
import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.OwnText;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlShape;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Remembers, in bounded memory, what the pages so far have shown, and tells by which {@link
 * TrapRule} the next one repeats them.
 */
final class RepeatDetector {
  private static final int MAX_PARAMETERS = 1000;
  private static final Pattern PARTS = Pattern.compile("[/,+~_]|%2C|%7C");

  // Each kind of hash has its own salt in the one table.
  private static final long TEXT_OF = 1;
  private static final long OWN_OF = 2;
  private static final long NUMBERLESS_OF = 3;
  private static final long PART = 4;
  private static final long ITEM = 5;
  private static final long DATES_OF = 6;
  private static final long VALUE = 7;

  private final CrawlStore store;
  private final RecentHashes seen = new RecentHashes();
  private final Recurrences recurrences = new Recurrences();
  private final IntColumn copies = new IntColumn();
  private final BitSet inSeriesWithText = new BitSet();
  private final BitSet withText = new BitSet();
  private final Set<String> meaningful = new HashSet<>();

  /**
   * A byte of each page's numberless address, by which a step in a series is known without looking
   * its parent up.
   */
  private final IntColumn series = new IntColumn();

  RepeatDetector(CrawlStore store) {
    this.store = store;
  }

  /** Returns the family of pages that this one repeats, or null if it is new. */
  @Nullable Family of(Row page, Fingerprint print, int parent, @Nullable Family parentFamily) {
    int id = page.id();
    PageUrl url = page.url();
    OwnText own = print.own();
    int shape = Long.hashCode(Hashes.of(UrlShape.numberless(url)));
    series.set(id, shape & 0xFF);
    boolean mayBeInSeries = series.get(parent) == (shape & 0xFF);

    int sameText = seen.putIfAbsent(print.text(), id);
    int sameOwn = seen.putIfAbsent(own.hash(), id);
    if (sameText != 0) {
      seen.putIfAbsent(salted(TEXT_OF, print.text(), id), id);
    }
    // One relative address can name another image on each page.
    copies.set(id, seen.putIfAbsent(Hashes.mix(print.text(), print.numberless()), id));
    // A year under a copyright sign is the same on every page.
    int firstDates =
        own.dates() == 0 ? 0 : seen.putIfAbsent(salted(DATES_OF, own.hash(), 0), own.dates());
    // A figure, such as a day's temperature, comes round again by chance, and a menu by rotation.
    // It repeats only if the page before has it too.
    boolean byChance = false;
    boolean rotates = mayBeInSeries && own.dates() != 0 && recurrences.rotates(url, own);
    if ((own.figures() || rotates) && sameOwn != 0) {
      seen.putIfAbsent(salted(OWN_OF, own.hash(), id), id);
      byChance =
          sameOwn != parent
              && !seen.contains(salted(OWN_OF, own.hash(), parent))
              && (mayBeInSeries || parentFamily == null);
    }
    boolean paginated = UrlShape.isPaginated(url);
    if (paginated) {
      seen.putIfAbsent(salted(NUMBERLESS_OF, print.numberless(), id), id);
    }
    boolean numbersOnly =
        paginated && seen.contains(salted(NUMBERLESS_OF, print.numberless(), parent));
    boolean knownBlocks = !own.blocks().isEmpty();
    for (int block : own.blocks()) {
      knownBlocks &= seen.putIfAbsent(block, id) != 0;
    }
    // One new figure may be a count of results; two make a record of its own.
    int newValues = 0;
    for (int value : own.values()) {
      newValues += seen.putIfAbsent(salted(VALUE, value, 0), id) == 0 ? 1 : 0;
    }
    boolean combination = isCombination(url);
    withText.set(id, sameOwn == 0 || byChance);
    inSeriesWithText.set(
        id,
        mayBeInSeries
            && (inSeriesWithText.get(parent) || (withText.get(id) && withText.get(parent))));
    boolean newItems = (sameOwn != 0 || numbersOnly) && hasNewItems(page, shape);

    boolean mayRepeat =
        sameText != 0
            || sameOwn != 0
            || numbersOnly
            || (knownBlocks
                && (combination || parentFamily != null || url.query() != null || own.listLike()));
    Family family =
        parent == 0 || !mayRepeat
            ? null
            : TrapRule.firstMatch(
                new Sighting(
                    url,
                    store.url(parent),
                    parentFamily,
                    own,
                    urlOrNull(sameText),
                    sameText == parent || seen.contains(salted(TEXT_OF, print.text(), parent)),
                    urlOrNull(sameOwn),
                    byChance,
                    own.dates() != 0 && own.dates() != firstDates,
                    knownBlocks,
                    newValues >= 2,
                    numbersOnly,
                    combination,
                    newItems,
                    inSeriesWithText.get(id)));
    if (family == null) {
      noteMeaningfulParameter(url, parent);
    } else if (family.rule().isCalendar()) {
      recurrences.repeated(url);
    }
    return family;
  }

  /** Returns the earlier page that has the very same title, text and images, or 0. */
  int copyOf(int id) {
    return copies.get(id);
  }

  /**
   * Returns whether changing this parameter alone has led to a new page, so that stripping it would
   * lose pages.
   */
  boolean isMeaningful(String parameter) {
    return meaningful.contains(parameter);
  }

  /**
   * A filter's value stands at one depth in one path and at another in the next. A category's name
   * keeps its level.
   */
  private boolean isCombination(PageUrl url) {
    boolean allKnown = true;
    boolean moved = false;
    String[] parts = PARTS.split(url.path(), 0);
    for (int depth = 1; depth < parts.length; depth++) {
      if (!parts[depth].chars().allMatch(Character::isDigit)) {
        int firstDepth = seen.putIfAbsent(salted(PART, Hashes.of(parts[depth]), 0), depth);
        allKnown &= firstDepth != 0;
        moved |= firstDepth != 0 && firstDepth != depth;
      }
    }
    return allKnown && moved;
  }

  /**
   * A list's next page may hold nothing but links to known pages, and the one after it the only
   * link to an old one.
   */
  private boolean hasNewItems(Row page, int shape) {
    Links links = page.answer().links();
    boolean found = false;
    for (int i = 0; i < links.size(); i++) {
      if (links.kind(i) == LinkKind.FOLLOW
          && seen.putIfAbsent(salted(ITEM, shape, links.target(i)), page.id()) == 0
          && !found) {
        PageUrl target = store.url(links.target(i));
        found = isItem(page.url(), target) && !recurrences.isEndless(target);
      }
    }
    return found;
  }

  /** More of the page's own kind, its tools, and a month's days are no items. */
  private static boolean isItem(PageUrl page, PageUrl target) {
    String own = UrlShape.numberless(page).replaceFirst("#.*", "");
    return !target.path().equals(page.path())
        && target.origin().equals(page.origin())
        && !(UrlShape.numberless(target).startsWith(own)
            && UrlShape.numberless(target).substring(own.length()).matches("#[#/_.-]*")
            && !UrlShape.isPaginated(page))
        && !UrlShape.numberless(target).equals(UrlShape.numberless(page))
        && !Escapes.decode(target.pathAndQuery()).contains(Escapes.decode(page.pathAndQuery()));
  }

  private void noteMeaningfulParameter(PageUrl url, int parent) {
    if (url.query() != null && parent != 0 && meaningful.size() < MAX_PARAMETERS) {
      PageUrl from = store.url(parent);
      Set<String> names = TrapRule.differingNames(url, from);
      if (names.size() == 1 && from.path().equals(url.path())) {
        meaningful.addAll(names);
      }
    }
  }

  private @Nullable PageUrl urlOrNull(int id) {
    return id == 0 ? null : store.url(id);
  }

  private static long salted(long salt, long hash, int id) {
    return Hashes.mix(Hashes.mix(hash, salt), id);
  }
}
