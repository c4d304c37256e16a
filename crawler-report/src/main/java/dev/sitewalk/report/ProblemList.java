package dev.sitewalk.report;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.RunResult;
import dev.sitewalk.options.Check;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.PageLink;
import dev.sitewalk.result.Place;
import dev.sitewalk.result.Problem;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * "What to fix": the findings of each kind, cut to what a person reads. The CSV has the rest.
 *
 * @param nothing what is said if there is nothing to fix
 * @param unchecked what the run did not look at
 */
public record ProblemList(
    List<Group> groups, @Nullable Fixed fixed, @Nullable String nothing, String unchecked) {
  private static final int SHOWN_AT_FIRST = 8;
  private static final int MAX_PER_KIND = 100;
  private static final int MAX_NOTES_PER_KIND = 30;
  private static final int HOLDERS_AT_FIRST = 5;
  private static final int MAX_HOLDERS = 50;

  /** So many links of a kind's findings are looked through for those in a page's own text. */
  private static final int LINKS_SEARCHED = 20_000;

  /** The findings of one kind. */
  public record Group(
      String title,
      String advice,
      String severity,
      String total,
      boolean firstNote,
      List<Item> first,
      List<Item> rest,
      @Nullable String restCount,
      @Nullable String cut,
      Download csv) {}

  /** A finding. */
  public record Item(
      Presenter.Shown link,
      String detail,
      boolean isNew,
      @Nullable String relation,
      @Nullable String example,
      boolean open,
      List<Holder> holders,
      List<Holder> otherHolders,
      @Nullable String otherCount,
      @Nullable String moreHolders) {}

  /** Another page that a finding concerns. */
  public record Holder(Presenter.Shown link, @Nullable How how) {}

  /** How a page holds a link. */
  public record How(
      @Nullable String words, String place, @Nullable String written, boolean through) {}

  /** What the last audit found and this one does not. */
  public record Fixed(
      String total, List<Map<String, Object>> items, @Nullable String cut, Download csv) {}

  public static ProblemList of(Presenter presenter) {
    RunResult result = presenter.result();
    List<Group> groups = new ArrayList<>();
    boolean inNotes = false;
    for (Finding.Kind kind : Finding.Kind.values()) {
      List<Finding> findings = kind.isSiteWide() ? List.of() : result.findings(kind);
      if (!findings.isEmpty()) {
        boolean note = kind.severity() == Finding.Severity.NOTE;
        groups.add(group(presenter, kind, findings, note && !inNotes));
        inNotes = note;
      }
    }
    boolean partial =
        result.isCutShort() || result.run().problem() != null || !result.walls().isEmpty();
    String nothing =
        partial
            ? "Nothing was found on the pages that were reached. The rest of the site was not seen."
            : "No broken link, redirect chain, bad canonical, trap or faulty title was found.";
    return new ProblemList(
        groups, fixed(presenter), count(result) == 0 ? nothing : null, unchecked(presenter));
  }

  /** Counts the findings that call for a fix. */
  public static int count(RunResult result) {
    return Stream.of(Finding.Kind.values())
        .filter(kind -> !kind.isSiteWide() && kind.severity() != Finding.Severity.NOTE)
        .mapToInt(kind -> result.findings(kind).size())
        .sum();
  }

  private static Group group(
      Presenter presenter, Finding.Kind kind, List<Finding> findings, boolean firstNote) {
    List<Item> items =
        findings.stream()
            .limit(kind.severity() == Finding.Severity.NOTE ? MAX_NOTES_PER_KIND : MAX_PER_KIND)
            .map(
                finding ->
                    item(
                        presenter,
                        finding,
                        LINKS_SEARCHED / Math.min(MAX_PER_KIND, findings.size())))
            .toList();
    int first = Math.min(SHOWN_AT_FIRST, items.size());
    return new Group(
        kind.title(),
        kind.advice(),
        kind.severity().name().toLowerCase(Locale.ROOT),
        Words.number(findings.size()),
        firstNote,
        items.subList(0, first),
        items.subList(first, items.size()),
        Presenter.more(items.size() - first),
        Presenter.more(findings.size() - items.size()),
        presenter.downloads().apply(kind.toString()));
  }

  /**
   * One edit mends a link in the menu of every page, but each link in a page's text needs its own,
   * so those come first.
   */
  private static Item item(Presenter presenter, Finding finding, int searched) {
    int count = finding.pages().size();
    boolean note = finding.severity() == Finding.Severity.NOTE;
    List<Problem> problems =
        count == 0
            ? List.of()
            : presenter
                .result()
                .problemsOf(finding)
                .limit(note ? HOLDERS_AT_FIRST : searched)
                .sorted(Comparator.comparing(problem -> !isInText(problem)))
                .toList();
    List<Holder> holders =
        problems.stream()
            .limit(MAX_HOLDERS)
            .map(
                problem ->
                    new Holder(presenter.link(requireNonNull(problem.source())), how(problem)))
            .toList();
    int shown = Math.min(HOLDERS_AT_FIRST, holders.size());
    long named = problems.stream().limit(MAX_HOLDERS).map(Problem::source).distinct().count();
    long inText =
        problems.stream().filter(ProblemList::isInText).map(Problem::source).distinct().count();
    String relation =
        finding.kind() == Finding.Kind.LOST_PAGE
            ? "redirect it to"
            : finding.links().isEmpty()
                ? "like " + Words.count(count, "other page")
                : finding.where()
                    + (inText > 0 && inText < count && !note
                        ? "; in the text of "
                            + (problems.size() == searched ? "at least " : "")
                            + Words.number(inText)
                        : "");
    boolean open = count <= 2 && finding.severity() != Finding.Severity.NOTE;
    How first = holders.isEmpty() ? null : holders.get(0).how();
    return new Item(
        finding.kind() == Finding.Kind.REPEATED_TITLE
            ? presenter.link(finding.url(), null)
            : presenter.link(finding.url()),
        presenter.words(finding.detail()),
        finding.status() == Finding.Status.NEW && presenter.result().hasEarlierAudit(),
        count == 0 ? null : relation,
        open || first == null ? null : first.words(),
        open,
        holders.subList(0, shown),
        holders.subList(shown, holders.size()),
        Presenter.more(holders.size() - shown),
        Presenter.more(count - named));
  }

  private static boolean isInText(Problem problem) {
    return problem.link() != null && problem.link().place() == Place.CONTENT;
  }

  private static @Nullable How how(Problem problem) {
    PageLink link = problem.link();
    return link == null
        ? null
        : new How(
            link.text().isEmpty() ? null : Words.cut(Words.harmless(link.text()), 120),
            "in the " + link.place() + (link.href().isEmpty() ? "" : ", written as"),
            link.href().isEmpty() ? null : Words.cut(Words.harmless(link.href()), 300),
            !link.target().equals(problem.url()));
  }

  private static @Nullable Fixed fixed(Presenter presenter) {
    List<List<Finding>> byKind =
        Stream.of(Finding.Kind.values()).map(presenter.result()::fixed).toList();
    int total = byKind.stream().mapToInt(List::size).sum();
    List<Map<String, Object>> items =
        byKind.stream()
            .flatMap(List::stream)
            .limit(MAX_NOTES_PER_KIND)
            .map(
                finding ->
                    Map.<String, Object>of(
                        "link",
                        presenter.link(finding.url()),
                        "kind",
                        finding.kind().toString().replace('-', ' ')))
            .toList();
    return total == 0
        ? null
        : new Fixed(
            Words.number(total),
            items,
            Presenter.more(total - items.size()),
            presenter.downloads().apply("fixed"));
  }

  private static String unchecked(Presenter presenter) {
    List<String> missing =
        Stream.of(Check.values())
            .filter(check -> !presenter.result().checks().contains(check))
            .map(check -> check == Check.EXTERNAL ? "links to other sites" : check.toString())
            .toList();
    return missing.isEmpty()
        ? "Links to other sites, images and anchors were checked too."
        : "Not checked: "
            + String.join(", ", missing)
            + ". See "
            + presenter.names().apply(Setting.CHECK)
            + ".";
  }
}
