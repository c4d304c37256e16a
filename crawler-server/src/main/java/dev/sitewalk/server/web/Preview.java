package dev.sitewalk.server.web;

import dev.sitewalk.report.Presenter;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.text.Words;
import java.util.List;
import java.util.stream.Stream;

/**
 * The listed pages that other settings, or a crawl that was refused, would remove.
 *
 * @param cut how many more there are, if any
 */
public record Preview(String sentence, List<Presenter.Shown> pages, String cut) {
  private static final int SHOWN = 200;

  /** Takes the first few of {@code count} pages. */
  static Preview of(String sentence, int count, Stream<Presenter.Shown> pages) {
    return new Preview(
        sentence, pages.limit(SHOWN).toList(), count > SHOWN ? Words.number(count - SHOWN) : "");
  }

  /** {@code subject} names the settings, at the start of a sentence. */
  static Preview of(String subject, Sites sites, Layout layout, SiteView view, Site changed)
      throws Exception {
    return sites
        .read(
            view,
            stored -> {
              Presenter presenter = layout.presenter(view, Sites.resultOf(view, stored));
              List<PageDetails> lost = presenter.result().lostWith(changed.job().options());
              return of(
                  subject
                      + " would remove "
                      + (lost.isEmpty() ? "none" : Words.number(lost.size()))
                      + " of the "
                      + Words.count(presenter.result().run().listed(), "listed page")
                      + ".",
                  lost.size(),
                  lost.stream()
                      .map(page -> presenter.link(page.page().url(), page.page().title())));
            })
        .orElse(
            new Preview(
                "There is nothing to preview until the first crawl has finished.", List.of(), ""));
  }
}
