package dev.sitewalk.sitemap;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.io.Staging;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Sorts the lines of an {@link HtmlSitemap}, and lays them out as pages. */
final class HtmlPages {
  private static final int LINKS_PER_PAGE = 1000;

  /** So much is put in natural order at a time: some 80,000 links. */
  private static final int SORTED_CHARACTERS = 12_000_000;

  private static final String TOP_LEVEL = "Main pages";

  private final Staging staging;
  private final FileFamily family;
  private final int linksPerPage;
  private final Map<String, String> indexTitles;
  private final Iterator<String> lines;
  private final boolean keepsOrder;
  private final Deque<HtmlLine> sorted = new ArrayDeque<>();

  /** {@code indexTitles} has the title of each section's own page. */
  HtmlPages(
      Staging staging,
      FileFamily family,
      int maxUrlsPerFile,
      Map<String, String> indexTitles,
      Iterator<String> lines,
      boolean keepsOrder) {
    this.staging = staging;
    this.family = family;
    this.linksPerPage = Math.min(maxUrlsPerFile, LINKS_PER_PAGE);
    this.indexTitles = indexTitles;
    this.lines = lines;
    this.keepsOrder = keepsOrder;
  }

  /** Writes the pages, and returns the draft of each file. {@code links} counts the lines. */
  Map<Path, Path> write(int links) throws IOException {
    sortMore();
    HtmlNames names = new HtmlNames(sorted.stream().map(HtmlLine::title).toList());
    return links > linksPerPage
        ? paged(links, names)
        : Map.of(family.main(), page("Site map", "", groups(nextPage(), names)));
  }

  private Map<Path, Path> paged(int links, HtmlNames names) throws IOException {
    Map<Path, Path> files = new LinkedHashMap<>();
    List<Path> parts = family.parts((links + linksPerPage - 1) / linksPerPage, 1);
    List<HtmlText.Item> contents = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      List<HtmlLine> page = nextPage();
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
  private String range(List<HtmlLine> page, HtmlNames names) {
    HtmlLine first = page.get(0);
    HtmlLine last = page.get(page.size() - 1);
    if (!first.section().equals(last.section())) {
      return heading(first, names) + " to " + heading(last, names);
    }
    boolean byTitle = !first.title().equals(last.title());
    return heading(first, names)
        + ", "
        + (byTitle ? names.of(first.title()) : first.path())
        + (page.size() == 1 ? "" : " to " + (byTitle ? names.of(last.title()) : last.path()));
  }

  private List<HtmlLine> nextPage() {
    List<HtmlLine> page = new ArrayList<>();
    while (page.size() < linksPerPage && (!sorted.isEmpty() || lines.hasNext())) {
      if (sorted.isEmpty()) {
        sortMore();
      }
      page.add(sorted.removeFirst());
    }
    return page;
  }

  private void sortMore() {
    List<Map.Entry<String, HtmlLine>> keyed = new ArrayList<>();
    for (int characters = 0; characters < SORTED_CHARACTERS && lines.hasNext(); ) {
      String text = lines.next();
      HtmlLine line = HtmlLine.parse(text);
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
    if (!keepsOrder) {
      keyed.sort(Map.Entry.comparingByKey());
    }
    keyed.forEach(each -> sorted.add(each.getValue()));
  }

  /** Pages, and sections, that share a title are told apart by their path. */
  private List<HtmlText.Group> groups(List<HtmlLine> page, HtmlNames names) {
    Map<String, Long> titles =
        page.stream()
            .collect(Collectors.groupingBy(line -> names.of(line.title()), Collectors.counting()));
    Map<String, List<HtmlText.Item>> bySection = new LinkedHashMap<>();
    Map<String, String> headingOf = new HashMap<>();
    for (HtmlLine line : page) {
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

  private String heading(HtmlLine line, HtmlNames names) {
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
}
