package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Reason;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Findings about pages that scripts build. */
public final class ScriptWarnings {
  private final Listing listing;
  private final Verdicts verdicts;

  public ScriptWarnings(Listing listing) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
  }

  /** Returns whether all that can be listed is a start page that no script has filled in. */
  public boolean isOnlyAnEmptyShell() {
    return !isRendered()
        && verdicts
            .listed()
            .allMatch(
                id ->
                    verdicts.isStart(id)
                        && verdicts.has(id, Mark.UNFILLED)
                        && verdicts.has(id, Mark.SHELL));
  }

  /**
   * One small page with a script means nothing. The start page, or most pages, means that the links
   * are not being seen.
   */
  public List<Message> needsRendering() {
    if (isRendered()) {
      return List.of();
    }
    List<Message> noBrowser = listing.observations().notes(Finding.Kind.NEEDS_RENDERING);
    OptionalInt start =
        verdicts
            .starts()
            .filter(id -> verdicts.has(id, Mark.SHELL) || isScriptedDeadEnd(id))
            .findFirst();
    boolean most = verdicts.ids(Mark.SHELL).count() * 2 > verdicts.ids(Mark.FETCHED).count();
    if (start.isEmpty() && !most) {
      return unfilledPages();
    }
    int example = start.orElseGet(() -> verdicts.ids(Mark.SHELL).findFirst().orElseThrow());
    return List.of(
        Message.of(
            listing.address(example),
            " has scripts and no links, like a site that is built with JavaScript. ",
            noBrowser.isEmpty()
                ? Message.of(
                    "Such a site needs ",
                    Setting.RENDER_AUTO,
                    ", or ",
                    Setting.RENDER,
                    " for every page.")
                : Message.of("No browser could be used to render it. ", noBrowser.get(0))));
  }

  List<Message> fragmentRoutes() {
    return verdicts
        .starts()
        .filter(id -> factsOf(id).filter(PageFacts::fragmentRoutes).isPresent())
        .mapToObj(
            id ->
                Message.of(
                    listing.address(id),
                    " links to routes such as #/about. Search engines take all of those for one URL, so they cannot be listed. Have the router use real paths, such as /about."))
        .toList();
  }

  private boolean isScriptedDeadEnd(int start) {
    return !listing.rules().settings().isOn(CrawlSettings.Key.FOLDER)
        && factsOf(start).filter(PageFacts::hasScript).isPresent()
        && listing
            .store()
            .row(start)
            .answer()
            .links()
            .targets()
            .allMatch(id -> verdicts.reason(id) == Reason.OUT_OF_SCOPE);
  }

  private List<Message> unfilledPages() {
    IntSummaryStatistics pages = verdicts.ids(Mark.UNFILLED).summaryStatistics();
    return pages.getCount() == 0
        ? List.of()
        : List.of(
            Message.of(
                listing.address(pages.getMin()),
                pages.getCount() == 1
                    ? " has"
                    : " and " + Words.count(pages.getCount() - 1, "other page") + " have",
                " scripts and hardly any content. If the scripts fill that in, ",
                Setting.RENDER_AUTO,
                " finds the links there."));
  }

  private Optional<PageFacts> factsOf(int id) {
    return Optional.ofNullable(listing.store().row(id).content()).map(Content::facts);
  }

  private boolean isRendered() {
    return listing.rules().settings().isOn(CrawlSettings.Key.RENDERED);
  }
}
