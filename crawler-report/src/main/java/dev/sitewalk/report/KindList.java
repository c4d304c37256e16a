package dev.sitewalk.report;

import dev.sitewalk.result.PageKind;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Words;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The site's kinds of page, the largest first. The download has them all.
 *
 * @param more how many are not shown, if there are any
 */
public record KindList(List<Row> rows, @Nullable String more, Download csv) {
  private static final int MAX_ROWS = 500;

  /** One kind. */
  public record Row(
      String pattern,
      Presenter.Shown example,
      String met,
      String fetched,
      String listed,
      String decision) {}

  /** Returns null for a run that an earlier release made, which knew no kinds. */
  static @Nullable KindList of(Presenter presenter) {
    List<PageKind> kinds = presenter.result().kinds();
    return kinds.isEmpty()
        ? null
        : new KindList(
            kinds.stream()
                .sorted(Comparator.comparingInt(PageKind::met).reversed())
                .limit(MAX_ROWS)
                .map(
                    kind ->
                        new Row(
                            Addresses.readable(kind.pattern()),
                            presenter.link(kind.example(), null),
                            Words.number(kind.met()),
                            Words.number(kind.fetched()),
                            Words.number(kind.listed()),
                            kind.decision().toString()))
                .toList(),
            Presenter.more(kinds.size() - MAX_ROWS),
            presenter.downloads().apply("kinds"));
  }
}
