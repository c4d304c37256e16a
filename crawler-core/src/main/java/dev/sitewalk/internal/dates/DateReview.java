package dev.sitewalk.internal.dates;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.sitewalk.internal.dates.IgnoredChanges.Cause;
import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.model.Difference;
import dev.sitewalk.internal.model.Excerpt;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.model.Parts;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.record.FormerAddresses;
import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.store.UrlOrder;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.visit.Checks;
import dev.sitewalk.internal.visit.SecondLoads;
import dev.sitewalk.internal.visit.Versions;
import dev.sitewalk.text.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A pass over a run's stored answers. It restores a page's old lastmod if its changes are no edits,
 * such as a new banner on every page.
 */
public final class DateReview {
  private static final int MANY = 8;
  private static final int MANY_ON_A_SMALL_SITE = 3;
  private static final int MAX_SECOND_LOADS = 50;

  private final CrawlStore store;
  private final CrawlStore before;
  private final FormerAddresses former;
  private final Recorder recorder;
  private final @Nullable Checks checks;
  private final LinkGraphWalk walk;
  private final TemplateChanges template;
  private final BuildStamps stamps;
  private final CounterSlots counters;
  private final IgnoredChanges ignored = new IgnoredChanges();
  private int secondLoads;

  /** A page as the last run that saw it found it, and as it is now. */
  private record Page(Row then, Row now, Versions versions) {}

  /** {@code checks} is null for files. {@code lastRun} holds what that run has {@link #save}d. */
  public DateReview(
      CrawlStore store,
      FormerAddresses former,
      Recorder recorder,
      @Nullable Checks checks,
      LinkGraphWalk walk,
      Bucket lastRun) {
    this.store = store;
    this.before = store.before();
    this.former = former;
    this.recorder = recorder;
    this.checks = checks;
    this.walk = walk;
    int many =
        (int) Math.min(MANY, Math.max(MANY_ON_A_SMALL_SITE, walk.verdicts().listed().count() / 4));
    this.template = new TemplateChanges(many);
    this.stamps = new BuildStamps(many);
    this.counters = new CounterSlots(lastRun, many);
  }

  /** Tells {@code redated} of each page whose stored history it has changed. */
  public void review(Consumer<Row> redated) throws InterruptedException {
    BitSet known = before.visited();
    BitSet changed = new BitSet();
    BitSet otherBytes = new BitSet();
    int withoutParts = 0;
    BitSet answers = known.isEmpty() ? new BitSet() : store.newAnswers();
    for (int id = answers.nextSetBit(0); id >= 0; id = answers.nextSetBit(id + 1)) {
      Page page = page(id);
      if (page != null && page.versions().hasParts()) {
        changed.set(id, count(page));
      } else if (page != null) {
        withoutParts++;
        otherBytes.set(id, page.versions().hasOtherBytes());
      }
    }
    if (!changed.isEmpty()) {
      boolean holders = counters.needsHolders();
      walk.verdicts()
          .ids(Mark.FETCHED)
          .filter(id -> known.get(id) || former.any())
          .forEach(id -> countFetched(store.row(id), changed.get(id), holders));
    }
    UrlOrder order = store.inUrlOrder(changed);
    for (int place = 0, count = changed.cardinality(); place < count; place++) {
      Page page = requireNonNull(page(order.get(place)));
      settle(page, own(page), redated);
    }
    // Where only bytes can be compared and many differ, that is a token or a clock, not an edit.
    if (4L * otherBytes.cardinality() > withoutParts) {
      otherBytes.stream()
          .mapToObj(id -> requireNonNull(page(id)))
          .filter(page -> !page.now().history().isStatedByPage())
          .forEach(page -> settle(page, Difference.NONE, redated));
    }
  }

  /** Says what was not counted on the listed pages. */
  public List<Message> notes(Verdicts verdicts) {
    return ignored.notes(verdicts);
  }

  public void save(Bucket bucket) {
    counters.save(bucket);
  }

  /** Returns whether the page has changed. */
  private boolean count(Page page) {
    Difference changes = page.versions().difference();
    Parts parts = page.versions().parts();
    if (parts.anyVaries()) {
      List<Part> varying = parts.list().stream().filter(Part::varies).toList();
      ignored.note(Cause.EVERY_LOAD, page.now(), parts.excerptOf(varying));
    }
    counters.count(changes, parts);
    if (!changes.isEmpty()) {
      stamps.count(changes);
      template.count(kindOf(page.now().id()), changes);
    }
    return !changes.isEmpty();
  }

  /**
   * Counts a page that this run has fetched. Such pages are the denominator of "changed on most
   * pages".
   */
  private void countFetched(Row row, boolean changed, boolean holders) {
    Content content = row.fault() == null ? row.content() : null;
    if (content != null && content.isHtml() && requireNonNull(row.record()).run() == store.run()) {
      if (!changed) {
        template.count(kindOf(row.id()), Difference.NONE);
      }
      if (holders) {
        counters.countHolder(content.parts());
      }
    }
  }

  private Difference own(Page page) throws InterruptedException {
    Difference left = page.versions().difference();
    left = ignore(Cause.STAMP, page, left, stamps.own(left));
    left = ignore(Cause.COUNTER, page, left, counters.own(left));
    left = ignore(Cause.TEMPLATE, page, left, template.own(kindOf(page.now().id()), left));
    return ignore(Cause.EVERY_LOAD, page, left, steady(page, left));
  }

  /** Numbers that no other page explains may be a counter of this page alone. */
  private Difference steady(Page page, Difference left) throws InterruptedException {
    boolean due =
        !left.isEmpty() && left.isOnlyNumbers() && walk.verdicts().isListed(page.now().id());
    ParsedPage again =
        checks != null && due && ++secondLoads <= MAX_SECOND_LOADS
            ? checks.pageAt(page.now().url())
            : null;
    Parts then = page.versions().then().parts();
    Parts now = SecondLoads.compare(then, page.versions().parts(), again);
    return now == null
        ? left
        : left.without(not(Set.copyOf(Difference.of(then, now).all().toList())::contains));
  }

  /** Takes note of what a rule has taken from a page's changes, and returns what it has left. */
  private Difference ignore(Cause cause, Page page, Difference before, Difference left) {
    if (!left.equals(before)) {
      Difference taken = before.without(left.all().collect(Collectors.toSet())::contains);
      Optional<Excerpt> added = page.versions().parts().excerptOf(taken.added());
      Parts then = page.versions().then().parts();
      ignored.note(cause, page.now(), added.or(() -> then.excerptOf(taken.removed())));
    }
    return left;
  }

  private void settle(Page page, Difference own, Consumer<Row> redated) {
    History history = page.now().history();
    if (history.changedIn() != store.run()) {
      return;
    }
    Instant checked = requireNonNull(page.now().record()).checked();
    Duration since = Duration.between(requireNonNull(page.then().record()).checked(), checked);
    History settled =
        own.isEmpty()
            ? page.then().history().unchanged(since)
            : history.withEdit(page.versions().edit(own, checked));
    if (!settled.equals(history)) {
      redated.accept(recorder.redate(page.now(), settled));
    }
  }

  private long kindOf(int id) {
    return Hashes.of(walk.outcomes().patternOf(id));
  }

  /** Returns null unless the URL was a page, and this run has found one. */
  private @Nullable Page page(int id) {
    Row then = former.latest(before.row(id));
    Content was = then.lastContent();
    Row now = was == null ? then : store.row(id);
    Content is = now.content();
    return was == null || is == null || !is.isHtml()
        ? null
        : new Page(then, now, Versions.of(was, is));
  }
}
