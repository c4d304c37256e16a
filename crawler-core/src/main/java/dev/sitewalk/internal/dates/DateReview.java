package dev.sitewalk.internal.dates;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.page.Difference;
import dev.sitewalk.internal.record.Recorder;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.visit.Versions;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives back their dates to the pages that have changed only as many others have, or only in a
 * counter.
 */
public final class DateReview {
  private static final int MANY = 8;
  private static final int MANY_ON_A_SMALL_SITE = 3;

  private final CrawlStore store;
  private final CrawlStore before;
  private final Recorder recorder;
  private final SharedParts shared;
  private final Counters counters;

  private final Set<Integer> uncountedCame = new HashSet<>();
  private final Set<Integer> uncountedWent = new HashSet<>();
  private final BitSet sharing = new BitSet();
  private final BitSet counting = new BitSet();
  private final BitSet varying = new BitSet();

  /** {@code lastRun} is where the last accepted run has {@link #save}d what it learned. */
  public DateReview(CrawlStore store, Recorder recorder, Bucket lastRun) {
    this.store = store;
    this.before = store.before();
    this.recorder = recorder;
    this.shared = new SharedParts(lastRun);
    this.counters = new Counters(lastRun);
  }

  /** Returns whether any page's change was taken back, so that the crawl must go round again. */
  public boolean review(Verdicts verdicts) {
    BitSet changed = store.newAnswers();
    BitSet known = before.visited();
    changed.and(known);
    for (int id = changed.nextSetBit(0); id >= 0; id = changed.nextSetBit(id + 1)) {
      Versions versions = versions(before.row(id), store.row(id));
      Difference difference = versions == null ? Difference.NONE : versions.difference();
      varying.set(id, versions != null && versions.parts().anyVaries());
      changed.set(id, !difference.isEmpty());
      shared.count(difference);
      counters.count(difference);
    }
    long pages = verdicts.listed().count();
    int many = (int) Math.min(MANY, Math.max(MANY_ON_A_SMALL_SITE, pages / 4));
    boolean anyShared = shared.keepThoseOn(many);
    if (counters.keepThoseOn(many) || anyShared) {
      verdicts.ids(Mark.FETCHED).filter(known::get).mapToObj(store::row).forEach(this::countHolder);
      shared.settle();
      counters.settle(many);
    }
    if (shared.isEmpty() && counters.isEmpty()) {
      return false;
    }
    boolean revised = false;
    for (int id = changed.nextSetBit(0); id >= 0; id = changed.nextSetBit(id + 1)) {
      revised |= redate(before.row(id), store.row(id));
    }
    return revised;
  }

  /** Says what was not counted on the listed pages. */
  public List<Message> notes(Verdicts verdicts) {
    List<Message> notes = new ArrayList<>();
    long pages = sharing.stream().filter(verdicts::isListed).count();
    int blocks = Math.max(uncountedCame.size(), uncountedWent.size());
    if (pages > 0) {
      notes.add(
          Message.of(
              blocks == 1 ? "One block" : Words.count(blocks, "block"),
              " changed alike on ",
              Words.count(pages, "page"),
              blocks == 1 ? ", and was" : ", and were",
              " not counted for lastmod."));
    }
    pages = counting.stream().filter(verdicts::isListed).count();
    if (pages > 0) {
      notes.add(
          Message.of(
              "A number that only ever rises was taken for a counter on ",
              Words.count(pages, "page"),
              ", and was not counted for lastmod."));
    }
    pages = varying.stream().filter(verdicts::isListed).count();
    if (pages > 0) {
      notes.add(
          Message.of(
              "Something differs on every load of ",
              Words.count(pages, "page"),
              ", and was not counted for lastmod."));
    }
    return notes;
  }

  public void save(Bucket bucket) {
    shared.save(bucket);
    counters.save(bucket);
  }

  /** Only a page that this run has seen again says whether a part has stayed. */
  private void countHolder(Row row) {
    Content content = row.content();
    if (content != null
        && requireNonNull(row.record()).run() == store.run()
        && row.fault() == null) {
      shared.countHolder(content.parts());
      counters.countHolder(content.parts());
    }
  }

  private boolean redate(Row then, Row now) {
    Versions versions = requireNonNull(versions(then, now));
    Difference all = versions.difference();
    Difference steady = counters.own(all);
    Difference own = shared.own(steady, versions.then().parts(), versions.parts());
    if (own.equals(all)) {
      return false;
    }
    counting.set(now.id(), !steady.equals(all));
    sharing.set(now.id(), !own.equals(steady));
    Difference uncounted = steady.without(own.all().collect(Collectors.toSet())::contains);
    uncounted.added().forEach(part -> uncountedCame.add(part.value()));
    uncounted.removed().forEach(part -> uncountedWent.add(part.value()));
    if (now.history().changedIn() != store.run() || now.history().edit() == null) {
      return false;
    }
    Instant checked = requireNonNull(now.record()).checked();
    recorder.redate(
        now,
        own.isEmpty()
            ? then.history()
                .unchanged(Duration.between(requireNonNull(then.record()).checked(), checked))
            : now.history().withEdit(own.asEdit(checked)));
    return own.isEmpty();
  }

  private static @Nullable Versions versions(Row then, Row now) {
    Content was = then.lastContent();
    Content is = now.content();
    return was == null || is == null ? null : Versions.of(was, is);
  }
}
