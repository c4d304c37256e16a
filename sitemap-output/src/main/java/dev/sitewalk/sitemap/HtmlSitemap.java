package dev.sitewalk.sitemap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.io.Staging;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
  private static final int MAX_HEADINGS = 20_000;
  private static final Pattern INDEX_PAGE = Pattern.compile("([^/?]+)(/|/index\\.\\w+)?");

  private final Staging staging;
  private final FileFamily family;
  private final int maxUrlsPerFile;
  private final @Nullable String root;
  private final Staging.Draft topLevel;
  private final Staging.Draft sections;

  /** The lines of a caller who gives their order, if there is one. */
  private Staging.@Nullable Draft ordered;

  private final Map<String, String> indexTitles = new HashMap<>();
  private @Nullable HtmlLine held;
  private int links;

  HtmlSitemap(Staging staging, SitemapOptions options) throws IOException {
    this.staging = staging;
    this.family = new FileFamily(options, "", Format.HTML);
    this.maxUrlsPerFile = options.maxUrlsPerFile();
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
    HtmlLine line = line(slash <= 0 ? "" : readable(path.substring(0, slash)), loc, title, "", 0);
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
    HtmlLine line =
        line(
            oneLine(link.section()),
            link.url(),
            oneLine(requireNonNullElse(link.title(), "")).strip(),
            oneLine(link.heading()),
            link.level());
    ordered.write(line.text(line.section()));
    links++;
  }

  private HtmlLine line(String section, String url, String title, String heading, int level) {
    return new HtmlLine(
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
      return new HtmlPages(staging, family, maxUrlsPerFile, indexTitles, lines, ordered != null)
          .write(links);
    }
  }

  private static String readable(String encoded) {
    return oneLine(URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8));
  }

  private static String oneLine(String text) {
    return text.replace('\t', ' ').replace('\n', ' ').replace('\r', ' ');
  }
}
