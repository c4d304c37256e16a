package dev.sitewalk.report;

import dev.sitewalk.RunResult;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.ChangedPage;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Run;
import dev.sitewalk.text.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pages that were added, changed and removed, each with its cause.
 *
 * @param nothing what is said if there are none
 */
public record ChangeList(
    String origin,
    String heading,
    @Nullable String nothing,
    String total,
    List<Kind> kinds,
    List<Item> items,
    @Nullable String cut,
    List<String> ignored,
    @Nullable Download csv) {
  /** A kind of change, to filter by. */
  public record Kind(String name, String label, String count) {}

  /** A page. */
  public record Item(Change change, Presenter.Shown link, @Nullable String cause) {}

  /** Returns the changes of the presenter's own run. */
  public static ChangeList of(Presenter presenter) {
    RunResult result = presenter.result();
    Run run = result.run();
    ChangeList list = of(presenter, run, result.someChanges());
    return new ChangeList(
        list.origin,
        list.heading,
        list.nothing,
        list.total,
        list.kinds,
        list.items,
        list.cut,
        presenter.sentences(Stream.of(Finding.Kind.UNCOUNTED_CHANGE)),
        list.nothing == null ? presenter.downloads().apply("changes") : null);
  }

  /** Returns the changes of any run of the site. */
  public static ChangeList of(Presenter presenter, Run run, List<ChangedPage> pages) {
    Map<Change, Integer> counts =
        Map.of(
            Change.REMOVED,
            run.removed(),
            Change.CHANGED,
            run.changed(),
            Change.ADDED,
            run.added());
    int total = run.added() + run.changed() + run.removed();
    String nothing =
        run.isFirst()
            ? "There is no earlier sitemap to compare this crawl with."
            : total == 0
                ? "No page was added, changed or removed."
                : pages.isEmpty() ? "Its pages are no longer kept." : null;
    return new ChangeList(
        presenter.origin(),
        run.problem() == null ? "Changes since the last sitemap" : "What publishing would change",
        nothing,
        Words.number(total),
        Stream.of(Change.values())
            .map(
                change ->
                    new Kind(
                        change.toString(),
                        change.name().charAt(0) + change.toString().substring(1),
                        Words.number(counts.getOrDefault(change, 0))))
            .toList(),
        pages.stream()
            .map(
                page ->
                    new Item(
                        page.change(),
                        presenter.link(page.url(), page.title()),
                        page.cause().parts().isEmpty() ? null : presenter.words(page.cause())))
            .toList(),
        Presenter.more(total - pages.size()),
        List.of(),
        null);
  }
}
