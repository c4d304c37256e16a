package dev.sitewalk.internal.browser;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Rendering;
import dev.sitewalk.internal.page.HeapBudget;
import dev.sitewalk.internal.page.Hints;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.page.ScriptSurvey;
import dev.sitewalk.internal.store.Row;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides whether a page is read as it was served, or as a browser shows it. */
public final class BrowserUse {
  private final Rendering rendering;
  private final @Nullable RenderTrials trials;
  private final PageParser parser;

  /** With no {@code trials}, every page is rendered. */
  public BrowserUse(Rendering rendering, @Nullable RenderTrials trials, PageParser parser) {
    this.rendering = rendering;
    this.trials = trials;
    this.parser = parser;
  }

  /** Returns the answer to read, and frees the other. */
  public FetchResult choose(Row row, FetchResult.Ok served)
      throws IOException, InterruptedException {
    FetchResult chosen = null;
    try {
      chosen = trials == null ? rendering.of(row.url(), served) : byTrial(trials, row, served);
      return chosen;
    } finally {
      if (!served.equals(chosen)) {
        served.discard();
      }
    }
  }

  private FetchResult byTrial(RenderTrials trials, Row row, FetchResult.Ok served)
      throws IOException, InterruptedException {
    long template = ScriptSurvey.of(served);
    if (template == 0) {
      return served;
    }
    RenderTrials.Kind kind = RenderTrials.Kind.of(template, row.url());
    ParsedPage plain = parser.parse(row.url(), served, Hints.NONE);
    // The wait for the browser is long, and other pages need the room.
    HeapBudget.pause();
    return switch (plain.facts().isUnfilled()
        ? RenderTrials.Plan.RENDER
        : trials.plan(kind, row.id())) {
      case PLAIN -> served;
      case RENDER -> rendering.of(row.url(), served);
      case SAMPLE -> sample(trials, kind, row, served, plain);
    };
  }

  /** A page that the browser leaves as it is counts as served, like the rest of its kind. */
  private FetchResult sample(
      RenderTrials trials, RenderTrials.Kind kind, Row row, FetchResult.Ok served, ParsedPage plain)
      throws IOException, InterruptedException {
    Boolean changed = null;
    try {
      FetchResult shown = rendering.of(row.url(), served);
      if (shown instanceof FetchResult.Failure) {
        return shown;
      }
      changed =
          !(shown instanceof FetchResult.Ok ok)
              || !essence(plain).equals(essence(parser.parse(row.url(), ok, Hints.NONE)));
      if (changed) {
        return shown;
      }
      shown.discard();
      return served;
    } finally {
      trials.settle(kind, row.id(), changed);
    }
  }

  /** All that bears on the sitemap. */
  private List<Object> essence(ParsedPage page) {
    return List.of(
        page.links().stream()
            .filter(link -> link.kind().costsNoClick() || parser.site().contains(link.target()))
            .collect(Collectors.toSet()),
        page.facts().directives(),
        page.facts().extras(),
        page.statedDates(),
        page.parts().values());
  }
}
