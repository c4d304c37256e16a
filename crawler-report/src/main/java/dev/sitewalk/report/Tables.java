package dev.sitewalk.report;

import dev.sitewalk.RunResult;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.Edit;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.PageFilter;
import dev.sitewalk.result.PageKind;
import dev.sitewalk.result.PageLink;
import dev.sitewalk.result.Problem;
import dev.sitewalk.result.Section;
import dev.sitewalk.result.Synopsis;
import dev.sitewalk.text.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a run. docs/output.md describes their columns.
 *
 * @param names what each setting is called in messages
 */
public record Tables(RunResult result, Function<Setting, String> names) {
  private static final String PAGE_COLUMNS =
      "url,listed,reason,status,depth,referrer,title,lastmod,change,detail,description,h1,canonical,words,response_ms,inlinks,kind";
  private static final String PROBLEM_COLUMNS =
      "kind,severity,url,source,text,detail,href,place,status,region";

  /** Returns the table that a download of the report is named after, less its extension. */
  public Optional<Table> named(String name) {
    return switch (name) {
      case "pages" -> Optional.of(pages());
      case "links" -> Optional.of(links());
      case "problems" -> Optional.of(problems());
      case "fixed" ->
          Optional.of(
              problemsOf(
                  () ->
                      Stream.of(Finding.Kind.values())
                          .flatMap(kind -> result.fixed(kind).stream())));
      case "changes" -> Optional.of(changes());
      case "kinds" ->
          Optional.of(
              Table.<PageKind>of(
                  "pattern,example,met,fetched,listed,decision",
                  result.kinds()::forEach,
                  kind ->
                      new Object[] {
                        kind.pattern(),
                        kind.example(),
                        kind.met(),
                        kind.fetched(),
                        kind.listed(),
                        kind.decision()
                      }));
      case "sections" ->
          Optional.of(
              Table.<Section>of(
                  "section,pages",
                  each -> flatten("", result.sections(), each),
                  section -> new Object[] {section.name(), section.pages()}));
      default ->
          Stream.of(Finding.Kind.values())
              .filter(kind -> kind.toString().equals(name))
              .findFirst()
              .map(kind -> problemsOf(() -> result.findings(kind).stream()));
    };
  }

  public Table pages() {
    return Table.<PageDetails>of(
        PAGE_COLUMNS, each -> result.forEachPage(PageFilter.ALL, each), this::page);
  }

  public Table links() {
    return Table.<PageLink>of(
        "source,target,href,text,rel,place,region",
        result::forEachLink,
        link ->
            new Object[] {
              link.source(),
              link.target(),
              link.href(),
              link.text(),
              link.rel(),
              link.place().area(),
              link.place()
            });
  }

  public Table problems() {
    return Table.of(PROBLEM_COLUMNS, result::forEachProblem, this::problem);
  }

  /** Returns a URL's row of {@link #pages} by its columns' names, fit for JSON. */
  public Map<String, @Nullable Object> record(PageDetails details) {
    return pages().record(Arrays.asList(page(details)));
  }

  private Table problemsOf(Supplier<Stream<Finding>> findings) {
    return Table.of(
        PROBLEM_COLUMNS,
        each -> findings.get().forEach(finding -> result.problemsOf(finding).forEach(each)),
        this::problem);
  }

  private Table changes() {
    return Table.<PageDetails>of(
        PAGE_COLUMNS + ",edit",
        each ->
            Stream.of(Change.values())
                .forEach(change -> result.forEachPage(PageFilter.ALL.withChange(change), each)),
        this::changedPage);
  }

  private @Nullable Object[] changedPage(PageDetails details) {
    Edit edit = details.page().change() == Change.CHANGED ? details.lastEdit() : null;
    List<@Nullable Object> row = new ArrayList<>(Arrays.asList(page(details)));
    row.add(edit == null ? null : edit.describe());
    return row.toArray();
  }

  private @Nullable Object[] page(PageDetails details) {
    Page page = details.page();
    Synopsis synopsis = details.synopsis();
    return new @Nullable Object[] {
      page.url(),
      page.listed(),
      page.reason(),
      page.status(),
      page.depth(),
      page.referrer(),
      page.title(),
      page.lastmod(),
      page.change(),
      details.detail() == null ? null : details.detail().format(names),
      synopsis.description().isEmpty() ? null : synopsis.description(),
      synopsis.heading().isEmpty() ? null : synopsis.heading(),
      details.canonical(),
      synopsis.equals(Synopsis.NONE) ? null : Integer.valueOf(synopsis.words()),
      details.responseTime() == null ? null : Long.valueOf(details.responseTime().toMillis()),
      details.inlinks(),
      details.kind()
    };
  }

  private @Nullable Object[] problem(Problem problem) {
    PageLink link = problem.link();
    return new @Nullable Object[] {
      problem.kind(),
      problem.kind().severity().name().toLowerCase(Locale.ROOT),
      problem.url(),
      problem.source(),
      link == null ? null : link.text(),
      problem.detail().format(names),
      link == null ? null : link.href(),
      link == null ? null : link.place().area(),
      problem.status(),
      link == null ? null : link.place()
    };
  }

  private static void flatten(String above, Section section, Consumer<Section> each) {
    each.accept(new Section(above + section.name(), section.pages(), List.of()));
    section.children().forEach(child -> flatten(above + section.name(), child, each));
  }
}
