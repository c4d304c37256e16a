package dev.sitewalk.report;

import dev.sitewalk.RunResult;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Section;
import dev.sitewalk.text.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The site's shape: its depths, folders and kinds of page, what was left out, and what was learned
 * of it.
 */
public record Structure(
    String depths,
    List<Map<String, Object>> reasons,
    Folder tree,
    @Nullable KindList kinds,
    List<String> learned,
    boolean anyLearned,
    Download csv) {
  /**
   * A folder of the tree.
   *
   * @param share of the listed pages, in percent
   */
  public record Folder(
      String name,
      String count,
      long share,
      boolean open,
      boolean branches,
      List<Folder> children,
      @Nullable String others) {
    static Folder of(Section section, int total, boolean open) {
      return new Folder(
          Words.harmless(section.name()),
          Words.number(section.pages()),
          Math.max(1, 100L * section.pages() / total),
          open,
          !section.children().isEmpty(),
          section.children().stream().map(child -> of(child, total, false)).toList(),
          Presenter.more(section.otherPages()));
    }
  }

  public static Structure of(Presenter presenter) {
    RunResult result = presenter.result();
    List<String> learned =
        presenter.sentences(
            Stream.of(
                Finding.Kind.LEARNED_RULE,
                Finding.Kind.THIN_PAGES,
                Finding.Kind.SOFT_404_UNCHECKED));
    return new Structure(
        result.depths().toString(),
        result.summary().leftOut().entrySet().stream()
            .map(
                entry ->
                    Map.<String, Object>of(
                        "name",
                        entry.getKey(),
                        "meaning",
                        entry.getKey().meaning(),
                        "count",
                        Words.number(entry.getValue())))
            .toList(),
        Folder.of(result.sections(), Math.max(1, result.summary().listed()), true),
        KindList.of(presenter),
        learned,
        !learned.isEmpty(),
        presenter.downloads().apply("sections"));
  }
}
