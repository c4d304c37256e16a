package dev.sitewalk.sitemap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.io.Staging;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sitemap for visitors: titles grouped by the first folder of their path, and a page of contents
 * when they need more than one page.
 *
 * <p>In URL order a section's pages stand together, but top-level pages are scattered between the
 * sections. So each kind is spooled to a file of its own, and the top level is read back first.
 */
final class HtmlSitemap implements Sitemap {
  private static final int LINKS_PER_PAGE = 1000;
  private static final int MAX_HEADINGS = 20_000;

  /** So much is put in natural order at a time: some 80,000 links. */
  private static final int SORTED_CHARACTERS = 12_000_000;

  private static final String TOP_LEVEL = "Main pages";
  private static final Pattern INDEX_PAGE = Pattern.compile("([^/?]+)(/|/index\\.\\w+)?");

  private final Staging staging;
  private final FileFamily family;
  private final int linksPerPage;
  private final @Nullable String root;
  private final Staging.Draft topLevel;
  private final Staging.Draft sections;

  /** The lines of a caller who gives their order, if there is one. */
  private Staging.@Nullable Draft ordered;

  private final Map<String, String> indexTitles = new HashMap<>();
  private final Deque<Line> sorted = new ArrayDeque<>();
  private @Nullable Line held;
  private int links;

  /** A page. Its section is empty at the top level. No field has a tab or a line break. */
  private record Line(
      String section, String url, String title, String path, String heading, int level) {
    static Line parse(String text) {
      String[] fields = text.split("\t", -1);
      return new Line(
          fields[0], fields[1], fields[2], fields[3], fields[4], Integer.parseInt(fields[5]));
    }

    String text(String underSection) {
      return String.join("\t", underSection, url, title, path, heading, String.valueOf(level))
          + "\n";
    }
  }

  HtmlSitemap(Staging staging, SitemapOptions options) throws IOException {
    this.staging = staging;
    this.family = new FileFamily(options, "", Format.HTML);
    this.linksPerPage = Math.min(options.maxUrlsPerFile(), LINKS_PER_PAGE);
    this.root = options.servedFrom();
    this.topLevel = staging.create(false);
    this.sections = staging.create(false);
  }

  @Override
  public FileFamily family() {
    return family;
  }

  @Override
  public void add(SitemapEntry entry, String group) throws IOException {
    if (ordered != null) {
      return;
    }
    String loc = entry.loc();
    String path = pathOf(loc);
    int slash = path.split("\\?", 2)[0].indexOf('/');
    String title = oneLine(requireNonNullElse(entry.title(), "")).strip();
    Line line = line(slash <= 0 ? "" : readable(path.substring(0, slash)), loc, title, "", 0);
    Matcher index = INDEX_PAGE.matcher(path);
    if (!title.isEmpty() && indexTitles.size() < MAX_HEADINGS && index.matches()) {
      indexTitles.put(readable(index.group(1)), title);
    }
    placeHeld(line.section());
    if (slash > 0 && slash == path.length() - 1) {
      held = line;
    } else {
      (slash <= 0 ? topLevel : sections).write(line.text(line.section()));
    }
    links++;
  }

  void add(HtmlLink link) throws IOException {
    if (ordered == null) {
      ordered = staging.create(false);
      links = 0;
    }
    Line line =
        line(
            oneLine(link.section()),
            link.url(),
            oneLine(requireNonNullElse(link.title(), "")).strip(),
            oneLine(link.heading()),
            link.level());
    ordered.write(line.text(line.section()));
    links++;
  }

  private Line line(String section, String url, String title, String heading, int level) {
    return new Line(
        section,
        url,
        title.isEmpty() ? readable("/" + pathOf(url)) : title,
        readable(pathOf(url)),
        heading,
        level);
  }

  private String pathOf(String url) {
    return root != null && url.startsWith(root)
        ? url.substring(root.length())
        : url.replaceFirst("^https?://[^/]*/?", "");
  }

  /**
   * Many sites give every article a folder. A folder's own page opens a section only if more pages
   * follow in it.
   */
  private void placeHeld(String nextSection) throws IOException {
    if (held != null) {
      boolean opens = held.section().equals(nextSection);
      (opens ? sections : topLevel).write(held.text(opens ? nextSection : ""));
      held = null;
    }
  }

  @Override
  public Map<Path, Path> finish(String servedFrom) throws IOException {
    placeHeld("");
    topLevel.out().close();
    sections.out().close();
    if (ordered != null) {
      ordered.out().close();
    }
    try (BufferedReader first =
            Files.newBufferedReader((ordered != null ? ordered : topLevel).path());
        BufferedReader rest = Files.newBufferedReader(sections.path())) {
      Iterator<String> lines =
          Stream.concat(first.lines(), ordered != null ? Stream.empty() : rest.lines()).iterator();
      sortMore(lines);
      HtmlNames names = new HtmlNames(sorted.stream().map(Line::title).toList());
      return links > linksPerPage
          ? paged(lines, names)
          : Map.of(family.main(), page("Site map", "", groups(nextPage(lines), names)));
    }
  }

  private Map<Path, Path> paged(Iterator<String> lines, HtmlNames names) throws IOException {
    Map<Path, Path> files = new LinkedHashMap<>();
    List<Path> parts = family.parts((links + linksPerPage - 1) / linksPerPage, 1);
    List<HtmlText.Item> contents = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      List<Line> page = nextPage(lines);
      String pager =
          HtmlText.pager(
              i > 0 ? parts.get(i - 1) : null,
              family.main(),
              i + 1 < parts.size() ? parts.get(i + 1) : null);
      files.put(
          parts.get(i),
          page("Site map, page " + (i + 1) + " of " + parts.size(), pager, groups(page, names)));
      contents.add(
          new HtmlText.Item(
              HtmlText.link(
                  FileFamily.href(parts.get(i)), "Page " + (i + 1) + ": " + range(page, names)),
              0));
    }
    files.put(
        family.main(), page("Site map", "", List.of(new HtmlText.Group("Contents", contents))));
    return files;
  }

  /** Pages that lie within one section are told apart by their first and last links. */
  private String range(List<Line> page, HtmlNames names) {
    Line first = page.get(0);
    Line last = page.get(page.size() - 1);
    if (!first.section().equals(last.section())) {
      return heading(first, names) + " to " + heading(last, names);
    }
    boolean byTitle = !first.title().equals(last.title());
    return heading(first, names)
        + ", "
        + (byTitle ? names.of(first.title()) : first.path())
        + (page.size() == 1 ? "" : " to " + (byTitle ? names.of(last.title()) : last.path()));
  }

  private List<Line> nextPage(Iterator<String> lines) {
    List<Line> page = new ArrayList<>();
    while (page.size() < linksPerPage && (!sorted.isEmpty() || lines.hasNext())) {
      if (sorted.isEmpty()) {
        sortMore(lines);
      }
      page.add(sorted.removeFirst());
    }
    return page;
  }

  private void sortMore(Iterator<String> lines) {
    List<Map.Entry<String, Line>> keyed = new ArrayList<>();
    for (int characters = 0; characters < SORTED_CHARACTERS && lines.hasNext(); ) {
      String text = lines.next();
      Line line = Line.parse(text);
      String name = line.path().replaceFirst("(?<=^|/)index\\.\\w+$", "");
      keyed.add(
          Map.entry(
              NaturalOrder.key(line.section())
                  + "\t"
                  + line.section()
                  + "\t"
                  + NaturalOrder.key(name),
              line));
      characters += text.length() + 50;
    }
    if (ordered == null) {
      keyed.sort(Map.Entry.comparingByKey());
    }
    keyed.forEach(each -> sorted.add(each.getValue()));
  }

  /** Pages, and sections, that share a title are told apart by their path. */
  private List<HtmlText.Group> groups(List<Line> page, HtmlNames names) {
    Map<String, Long> titles =
        page.stream()
            .collect(Collectors.groupingBy(line -> names.of(line.title()), Collectors.counting()));
    Map<String, List<HtmlText.Item>> bySection = new LinkedHashMap<>();
    Map<String, String> headingOf = new HashMap<>();
    for (Line line : page) {
      String title = names.of(line.title());
      headingOf.putIfAbsent(line.section(), heading(line, names));
      bySection
          .computeIfAbsent(line.section(), section -> new ArrayList<>())
          .add(
              new HtmlText.Item(
                  HtmlText.link(line.url(), title)
                      + (titles.getOrDefault(title, 0L) > 1 ? HtmlText.aside(line.path()) : ""),
                  line.level()));
    }
    Map<String, Long> headings =
        headingOf.values().stream()
            .collect(Collectors.groupingBy(heading -> heading, Collectors.counting()));
    return bySection.entrySet().stream()
        .map(
            section -> {
              String heading = requireNonNull(headingOf.get(section.getKey()));
              boolean shared =
                  headings.getOrDefault(heading, 0L) > 1 && !section.getKey().isEmpty();
              return new HtmlText.Group(
                  shared ? heading + " (" + section.getKey() + ")" : heading, section.getValue());
            })
        .toList();
  }

  private String heading(Line line, HtmlNames names) {
    return line.section().isEmpty()
        ? TOP_LEVEL
        : names.of(
            !line.heading().isEmpty()
                ? line.heading()
                : indexTitles.getOrDefault(line.section(), line.section()));
  }

  private Path page(String title, String pager, List<HtmlText.Group> groups) throws IOException {
    return staging.createWith(HtmlText.page(title, pager, groups), false);
  }

  private static String readable(String encoded) {
    return oneLine(URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8));
  }

  private static String oneLine(String text) {
    return text.replace('\t', ' ').replace('\n', ' ').replace('\r', ' ');
  }
}
