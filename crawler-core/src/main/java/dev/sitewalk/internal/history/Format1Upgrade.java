package dev.sitewalk.internal.history;

import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.graph.Trap;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Observations;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.listing.SiteRules;
import dev.sitewalk.internal.store.Format1;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.NoteFiles;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.Reason;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Upgrades state of format 1, in one transaction. All that it held counts as one accepted run, with
 * the number of its last.
 */
final class Format1Upgrade {
  private final SiteState state;
  private final Format1 old;
  private final int run;

  private Format1Upgrade(SiteState state, Format1 old) {
    this.state = state;
    this.old = old;
    this.run = (int) old.number("run");
  }

  /** Does nothing to state of today's format. */
  static void apply(SiteState state, NoteFiles notes) {
    Format1 old = state.format1();
    if (old != null) {
      if (!old.text("after.files").isEmpty()) {
        notes.put("after", old.text("after.files"));
      }
      new Format1Upgrade(state, old).copy();
      old.finish();
      state.commit();
    }
  }

  /**
   * Returns the rules of the last crawl that finished, or null. Its public address is the one that
   * was last published under.
   */
  static @Nullable SiteRules rules(Format1 old) {
    if (old.text("rules.root").isEmpty()) {
      return null;
    }
    PageUrl root = PageUrl.ofNormalised(old.text("rules.root"));
    CrawlSettings settings = settings(old, old.text("rules.publicUrl"));
    String published = old.text("edition.root");
    if (!published.isEmpty() && !published.equals(settings.site(root).publicRoot().toString())) {
      settings = settings(old, published.equals(root.toString()) ? "" : published);
    }
    return SiteRules.of(settings, root, RobotsTxt.parse(root, old.text("rules.robots")));
  }

  private static CrawlSettings settings(Format1 old, String publicUrl) {
    Function<String, List<String>> lines = name -> old.text("rules." + name).lines().toList();
    Function<String, List<String>> flag =
        name -> CrawlSettings.flag(Boolean.parseBoolean(old.text("rules." + name)));
    return new CrawlSettings(
        key ->
            switch (key) {
              case INCLUDE -> lines.apply("include");
              case EXCLUDE -> lines.apply("exclude");
              case UNLIST -> lines.apply("unlist");
              case STRIP_PARAMS -> lines.apply("stripParams");
              case EXTENSIONS -> lines.apply("extensions");
              case NEWS_NAME -> lines.apply("newsName");
              case NEWS_LANGUAGE -> lines.apply("newsLanguage");
              case PUBLIC_URL -> publicUrl.lines().toList();
              case IGNORE_ROBOTS -> flag.apply("ignoreRobots");
              case LOGGED_IN -> flag.apply("loggedIn");
              case RENDERED -> flag.apply("rendered");
              default -> List.of();
            });
  }

  private void copy() {
    long published = old.number("edition");
    // A change that no sitemap has shown yet must count as the next run's.
    old.copyPages(
        state.asOf(run), edition -> edition == 0 ? 0 : edition > published ? run + 1 : run);
    SiteRules rules = rules(old);
    RunLog runs = new RunLog(state);
    Instant ended = Instant.ofEpochSecond(old.number("run.touched"));
    if (run != 0) {
      runs.addEarlier(
          run, settings(old, ""), Instant.ofEpochSecond(old.number("run.began")), ended);
    }
    if (rules == null) {
      return;
    }
    Listing listing =
        new Listing(
            state.asOf(run),
            rules,
            verdicts(),
            new Observations(List.of(), traps(), List.of(), List.of(), Map.of()),
            Instant.ofEpochSecond(old.number("listing.finished")),
            new IntColumn());
    new Results(state).save(listing);
    runs.count(listing, 0);
    if (published != 0) {
      IntColumn listed = old.column("published");
      new PublicationLog(state).put(PublicationLog.UNKNOWN_TARGET, rules, run, listed, List.of());
      copyEngines(listed, listing.verdicts());
    }
  }

  /** One column held whatever a verdict referred to. */
  private Verdicts verdicts() {
    Set<String> unchanged = Set.of("state", "marks", "depth", "referrer");
    Verdicts verdicts =
        new Verdicts(name -> unchanged.contains(name) ? old.column(name) : new IntColumn());
    IntColumn related = old.column("related");
    related
        .ids()
        .forEach(
            id -> {
              Reason reason = verdicts.reason(id);
              if (reason == null) {
                verdicts.setCanonical(id, related.get(id));
                verdicts.disregardCanonical(id);
              } else if (reason == Reason.CANONICAL) {
                verdicts.setCanonical(id, related.get(id));
              } else if (reason == Reason.REDIRECT) {
                verdicts.setRedirect(id, related.get(id));
              } else if (reason == Reason.DUPLICATE) {
                verdicts.setDuplicate(id, related.get(id));
              } else if (reason == Reason.TRAP) {
                verdicts.setTrap(id, related.get(id));
              }
            });
    return verdicts;
  }

  private List<Trap> traps() {
    return old.text("traps")
        .lines()
        .map(line -> line.split("\t", -1))
        .map(
            field ->
                new Trap(
                    field[1],
                    Message.of(
                        field[0],
                        " at ",
                        field[1],
                        " (",
                        Words.count(Integer.parseInt(field[3]), "URL"),
                        " left out); ",
                        field[2])))
        .toList();
  }

  private void copyEngines(IntColumn listed, Verdicts verdicts) {
    Set<Reason> usersDoing = EnumSet.of(Reason.EXCLUDED, Reason.UNLISTED, Reason.LIMIT);
    IntColumn news = old.column("news");
    EngineLog engines = new EngineLog(state);
    news.ids()
        .forEach(
            id ->
                engines.note(
                    id, run, listed.get(id) == 0 && !usersDoing.contains(verdicts.reason(id))));
    engines.save();
    old.text("engines")
        .lines()
        .forEach(
            engine -> {
              IntColumn told = old.column("told." + engine);
              engines.told(engine, news.ids().filter(id -> told.get(id) >= news.get(id)));
            });
  }
}
