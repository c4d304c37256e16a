package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.options.Check;
import dev.sitewalk.result.Finding;
import dev.sitewalk.text.Message;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Stores finished runs, indexed, and loads them again. */
public record Results(SiteState state) {
  private static final String KIND = "result";

  /** Returns the numbers of the runs whose results are kept, the latest first. */
  public List<Integer> runs() {
    return state.buckets(KIND).stream()
        .map(Integer::valueOf)
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  /** Indexes a listing's links, and stores it. */
  public void save(Listing listing) {
    LinkIndexer.index(listing);
    Bucket bucket = state.bucket(KIND, listing.store().run());
    listing.rules().save(bucket);
    listing.verdicts().save(bucket);
    bucket.setColumn("inlinks", listing.inlinkCounts());
    listing.observations().save(bucket);
    bucket.setTime("finished", listing.finished());
  }

  /** Adds findings on the whole site to a listing that is stored already. */
  public void addNotes(Listing listing, Finding.Kind kind, List<Message> notes) {
    listing.observations().notes().put(kind, notes);
    listing.observations().save(state.bucket(KIND, listing.store().run()));
  }

  public Listing load(int run) {
    Bucket bucket = state.bucket(KIND, run);
    return new Listing(
        state.asOf(run),
        rules(run),
        verdicts(run),
        Observations.load(bucket),
        bucket.time("finished"),
        bucket.column("inlinks"));
  }

  /**
   * Returns the latest result of the same site and patterns that no limit cut short, that met no
   * wall, and that lists nearly all that a part of the site does. One made without the login or the
   * browser would not.
   */
  public Optional<Listing> wholeCrawlLike(Listing part) {
    SiteRules rules = part.rules();
    return runs().stream()
        .map(this::load)
        .filter(
            run ->
                run.site().root().equals(rules.site().root())
                    && run.rules().settings().hasSamePatterns(rules.settings())
                    && !run.verdicts().isCutShort()
                    && run.observations().walls().isEmpty()
                    && part.verdicts()
                            .listed()
                            .filter(id -> run.verdicts().isListed(run.find(part.store().url(id))))
                            .count()
                        >= 0.9 * part.verdicts().listed().count())
        .findFirst();
  }

  public SiteRules rules(int run) {
    return SiteRules.load(state.bucket(KIND, run));
  }

  public Verdicts verdicts(int run) {
    return new Verdicts(state.bucket(KIND, run)::column);
  }

  /** Returns the URLs that have a mark in any of the results, without loading the rest of those. */
  public BitSet markedInAny(Mark mark) {
    BitSet ids = new BitSet();
    runs().forEach(run -> Verdicts.marksOnly(state.bucket(KIND, run)).ids(mark).forEach(ids::set));
    return ids;
  }

  /** Returns the latest audit before a run whose result is kept, or 0. */
  public int auditBefore(int run) {
    return runs().stream()
        .filter(
            earlier ->
                earlier < run
                    && CrawlSettings.load(state.bucket(KIND, earlier))
                        .isOn(CrawlSettings.Key.AUDIT))
        .findFirst()
        .orElse(0);
  }

  /** Returns what was checked after a run. */
  public Set<Check> checks(int run) {
    return state.bucket(KIND, run).list("checks").stream()
        .map(Check::valueOf)
        .collect(Collectors.toSet());
  }

  public boolean hadEarlierAudit(int run) {
    return state.bucket(KIND, run).number("earlierAudit") != 0;
  }

  public boolean isAgainstBaseline(int run) {
    return state.bucket(KIND, run).number("againstBaseline") != 0;
  }

  public void setAgainstBaseline(int run) {
    state.bucket(KIND, run).set("againstBaseline", 1);
  }

  /** Notes what an audit has checked, and the audit that it was compared with, or 0. */
  public void setAudit(int run, Set<Check> checks, int earlier) {
    state.bucket(KIND, run).set("earlierAudit", earlier);
    state.bucket(KIND, run).setList("checks", checks.stream().map(Check::name).toList());
  }

  /** Returns where a result's run keeps what it has learned of the site. */
  public Bucket profile(int run) {
    return state.bucket("profile", run);
  }

  public void delete(int run) {
    state.bucket(KIND, run).delete();
    profile(run).delete();
    state.asOf(run).inlinks().delete();
    state.asOf(run).findings().delete();
    state.asOf(run).checkedLinks().delete();
  }
}
