package dev.sitewalk.sitemap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.io.Staging;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  private static final String TOP_LEVEL = "Main pages";

  private final Staging staging;
  private final FileFamily family;
  private final int linksPerPage;
  private final @Nullable String root;
  private final Staging.Draft topLevel;
  private final Staging.Draft sections;
  private Map.@Nullable Entry<String, String> held;
  private int links;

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
  public void add(SitemapEntry entry) throws IOException {
    String loc = entry.loc();
    String path =
        root != null && loc.startsWith(root)
            ? loc.substring(root.length())
            : loc.replaceFirst("^https?://[^/]*/?", "");
    int slash = path.split("\\?", 2)[0].indexOf('/');
    String title =
        entry.title() == null || entry.title().isBlank() ? readable("/" + path) : entry.title();
    // Escaping leaves no tab or line break, so these can separate the fields.
    String link =
        "\t" + loc + "\t" + Markup.escape(title) + "\t" + Markup.escape(readable(path)) + "\n";
    String section = slash <= 0 ? "" : Markup.escape(readable(path.substring(0, slash)));
    placeHeld(section);
    if (slash <= 0) {
      topLevel.write(TOP_LEVEL + link);
    } else if (slash == path.length() - 1) {
      held = Map.entry(section, link);
    } else {
      sections.write(section + link);
    }
    links++;
  }

  /**
   * Many sites give every article a folder. A folder's own page opens a section only if more pages
   * follow in it.
   */
  private void placeHeld(String nextSection) throws IOException {
    if (held != null) {
      boolean opens = held.getKey().equals(nextSection);
      (opens ? sections : topLevel).write((opens ? nextSection : TOP_LEVEL) + held.getValue());
      held = null;
    }
  }

  @Override
  public Map<Path, Path> finish(String servedFrom) throws IOException {
    placeHeld("");
    topLevel.out().close();
    sections.out().close();
    try (BufferedReader first = Files.newBufferedReader(topLevel.path());
        BufferedReader rest = Files.newBufferedReader(sections.path())) {
      Iterator<String> lines = Stream.concat(first.lines(), rest.lines()).iterator();
      if (links > linksPerPage) {
        return paged(lines);
      }
      return Map.of(family.main(), page("Site map", "", nextPage(lines)));
    }
  }

  private Map<Path, Path> paged(Iterator<String> lines) throws IOException {
    Map<Path, Path> files = new LinkedHashMap<>();
    List<Path> names = family.parts((links + linksPerPage - 1) / linksPerPage, 1);
    List<String> contents = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Map<String, List<String>> groups = nextPage(lines);
      String title = "Site map, page " + (i + 1) + " of " + names.size();
      String pager =
          HtmlText.pager(
              i > 0 ? names.get(i - 1) : null,
              family.main(),
              i + 1 < names.size() ? names.get(i + 1) : null);
      files.put(names.get(i), page(title, pager, groups));
      List<String> headings = List.copyOf(groups.keySet());
      String range =
          headings.get(0) + (headings.size() > 1 ? " to " + headings.get(headings.size() - 1) : "");
      contents.add(HtmlText.link(FileFamily.href(names.get(i)), "Page " + (i + 1) + ": " + range));
    }
    files.put(family.main(), page("Site map", "", Map.of("Contents", contents)));
    return files;
  }

  private Map<String, List<String>> nextPage(Iterator<String> lines) {
    List<String[]> page = new ArrayList<>();
    Map<String, Integer> titles = new HashMap<>();
    while (page.size() < linksPerPage && lines.hasNext()) {
      String[] line = lines.next().split("\t", -1);
      page.add(line);
      titles.merge(line[2], 1, Integer::sum);
    }
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (String[] line : page) {
      // Pages that share a title are told apart by their path.
      String path = titles.getOrDefault(line[2], 0) > 1 ? " <small>" + line[3] + "</small>" : "";
      groups
          .computeIfAbsent(line[0], section -> new ArrayList<>())
          .add(HtmlText.link(line[1], line[2]) + path);
    }
    return groups;
  }

  private Path page(String title, String pager, Map<String, List<String>> groups)
      throws IOException {
    return staging.createWith(HtmlText.page(title, pager, groups), false);
  }

  private static String readable(String encoded) {
    return URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
  }
}
