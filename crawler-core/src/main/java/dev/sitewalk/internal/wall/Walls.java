package dev.sitewalk.internal.wall;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.Fault;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Wall;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the walls that a run has met into words. */
public final class Walls {
  private Walls() {}

  /** {@code robots} is what answered in the place of robots.txt, if anything did. */
  public static List<Wall> of(
      CrawlStore store, Verdicts verdicts, Site site, @Nullable String robots) {
    Map<Wall.Kind, Tally> tallies = new EnumMap<>(Wall.Kind.class);
    verdicts
        .ids(Mark.FAILING)
        .mapToObj(store::row)
        .forEach(
            row -> {
              Wall.Kind kind = requireNonNull(row.fault()).wall();
              if (kind != null) {
                tallies.computeIfAbsent(kind, key -> new Tally(row)).add(row);
              }
            });
    List<Wall> walls = new ArrayList<>();
    tallies.forEach(
        (kind, tally) ->
            walls.add(
                new Wall(
                    kind,
                    tally.pages,
                    Message.of(
                        Words.count(tally.pages, "page"),
                        " answered with ",
                        what(kind, requireNonNull(tally.example.fault())),
                        tally.pages == 1 ? ", namely " : ", such as ",
                        Words.cut(site.publicAddress(tally.example.url()), 300),
                        tally.kept == 0
                            ? ""
                            : tally.kept < tally.pages
                                ? "; the last known facts of "
                                    + Words.number(tally.kept)
                                    + " were kept"
                                : tally.pages == 1
                                    ? "; it stays as the last crawl found it"
                                    : "; they stay as the last crawl found them",
                        ". ",
                        kind.wayOut()))));
    if (robots != null) {
      walls.add(
          new Wall(
              Wall.Kind.ROBOTS_TXT,
              0,
              Message.of(
                  "robots.txt answered with ",
                  robots,
                  "; its last known rules were kept. ",
                  Wall.Kind.ROBOTS_TXT.wayOut())));
    }
    return walls;
  }

  /** The failure of a run whose start page is behind a wall. */
  public static CrawlException atStart(PageUrl start, Wall.Kind kind) {
    return new CrawlException(
        CrawlException.Kind.WALL,
        "The start page, ",
        start,
        ", ",
        kind == Wall.Kind.DETOUR
            ? "redirects to the same address as other pages"
            : "has turned into a holding page, which other addresses get too",
        ". The sitemap is untouched. ",
        kind.wayOut());
  }

  public static Message loginForm(PageUrl start, PageUrl form) {
    return Message.of(
        "The start page, ",
        start,
        ", redirects to a login form, ",
        Words.cut(form.toString(), 300),
        ". sitewalk fills in no forms: log in with a browser and give its cookie with ",
        Setting.HEADER,
        ", or use ",
        Setting.USER,
        ".");
  }

  private static String what(Wall.Kind kind, Fault fault) {
    return switch (kind) {
      case CHALLENGE -> "a firewall's challenge";
      case HOLDING_PAGE -> "a holding page";
      case DETOUR -> "a temporary redirect to one place";
      default -> "HTTP " + fault.status() + ", as a firewall might";
    };
  }

  private static final class Tally {
    final Row example;
    int pages;
    int kept;

    Tally(Row example) {
      this.example = example;
    }

    void add(Row row) {
      pages++;
      kept += row.answer().isError() ? 0 : 1;
    }
  }
}
