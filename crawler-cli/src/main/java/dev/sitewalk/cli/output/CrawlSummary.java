package dev.sitewalk.cli.output;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Summary;
import dev.sitewalk.sitemap.Publication;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The closing summary: what was written, what was left out and why, and what to do next. */
public record CrawlSummary(
    Listing listing, Summary summary, Publication publication, Duration took) {
  private static final int EXAMPLES = 5;
  private static final int EXAMPLES_IN_JSON = 100;

  public void print(Terminal terminal, boolean hasInventory) {
    List<String> lines = new ArrayList<>(written());
    section(
        lines,
        "Left out:",
        summary.leftOut().entrySet().stream()
            .map(
                entry ->
                    String.format(
                        Locale.ROOT,
                        "%9s  %-12s  %s",
                        Words.number(entry.getValue()),
                        entry.getKey(),
                        entry.getKey().meaning()))
            .toList());
    if (!summary.leftOut().isEmpty() && !hasInventory) {
      lines.add("  For the details: sitewalk why URL, --pages pages.csv or --report report.html.");
    }
    section(lines, "Broken links:", examples(brokenLinks(), (int) brokenLinks().count()));
    section(
        lines,
        "Could not be fetched:",
        examples(listing.verdicts().ids(Mark.FAILING), summary.failed()));
    section(
        lines,
        "Take note:",
        Stream.concat(summary.warnings().stream(), otherSitemap().stream())
            .map(warning -> "  - " + warning)
            .toList());
    section(
        lines,
        "Add to robots.txt, so that search engines find the sitemap:",
        missingFromRobots().stream().map(url -> "  Sitemap: " + url).toList());
    // Several sites may be watched at once, and their summaries must not interleave.
    synchronized (terminal.err()) {
      lines.forEach(terminal::say);
    }
  }

  public Map<String, Object> toJson() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("site", listing.rules().site().publicRoot().toString());
    json.put("listed", summary.listed());
    json.put("added", summary.added());
    json.put("changed", summary.changed());
    json.put("removed", summary.removed());
    json.put("failed", summary.failed());
    json.put(
        "leftOut",
        summary.leftOut().entrySet().stream()
            .collect(
                Collectors.toMap(
                    entry -> entry.getKey().toString(),
                    Map.Entry::getValue,
                    Integer::sum,
                    LinkedHashMap::new)));
    json.put(
        "brokenLinks", brokenLinks().limit(EXAMPLES_IN_JSON).mapToObj(this::brokenLink).toList());
    json.put("orphans", listing.verdicts().ids().filter(listing.seedFindings()::isOrphan).count());
    json.put("files", publication.files().stream().map(Path::toString).toList());
    json.put("filesChanged", publication.changed());
    json.put("sitemapUrls", publication.sitemapUrls());
    json.put("warnings", summary.warnings());
    json.put("seconds", took.toMillis() / 1000.0);
    return json;
  }

  private Map<String, @Nullable Object> brokenLink(int id) {
    Map<String, @Nullable Object> link = new LinkedHashMap<>();
    link.put("url", listing.address(id));
    link.put("status", listing.page(id).status());
    link.put("referrer", listing.holder(id) == 0 ? null : listing.address(listing.holder(id)));
    return link;
  }

  private List<String> written() {
    List<Path> files = publication.files();
    List<String> main =
        files.stream()
            .filter(file -> !file.getFileName().toString().matches(".+-part-\\d+\\..+"))
            .map(Path::toString)
            .toList();
    String names =
        String.join(", ", main)
            + (files.size() > main.size()
                ? " and " + Words.count(files.size() - main.size(), "part")
                : "");
    String what =
        Words.count(summary.listed(), "URL")
            + " of "
            + listing.rules().site().publicRoot()
            + ", crawled in "
            + Words.duration(took)
            + ".";
    String headline =
        (publication.changed() ? "Wrote " + names : "No change to " + names) + ": " + what;
    boolean first = summary.added() == summary.listed() && summary.removed() == 0;
    return first
        ? List.of(headline)
        : List.of(
            headline,
            "Since the last run: "
                + Words.number(summary.added())
                + " added, "
                + Words.number(summary.changed())
                + " changed, "
                + Words.number(summary.removed())
                + " removed.");
  }

  private List<String> examples(IntStream ids, int total) {
    List<String> lines = new ArrayList<>();
    ids.limit(EXAMPLES)
        .forEach(
            id -> {
              Page page = listing.page(id);
              lines.add("  " + Words.cut(page.url(), 300) + ": " + page.detail());
              if (listing.holder(id) != 0) {
                lines.add(
                    "      linked from " + Words.cut(listing.address(listing.holder(id)), 300));
              }
            });
    if (total > EXAMPLES) {
      lines.add("  and " + Words.number(total - EXAMPLES) + " more");
    }
    return lines;
  }

  private IntStream brokenLinks() {
    return listing.verdicts().ids().filter(listing.seedFindings()::isBrokenLink);
  }

  private List<String> missingFromRobots() {
    return without(publication.sitemapUrls(), listing.rules().robots().sitemaps());
  }

  private Optional<String> otherSitemap() {
    boolean read = listing.verdicts().ids(Mark.IN_OLD_SITEMAP).findAny().isPresent();
    return without(listing.rules().robots().sitemaps(), publication.sitemapUrls()).stream()
        .filter(url -> !read)
        .findFirst()
        .map(
            url ->
                "robots.txt names another sitemap, "
                    + url
                    + ". --seed-sitemap auto adds the pages that only it knows.");
  }

  private List<String> without(List<String> urls, List<String> others) {
    Function<String, Optional<PageUrl>> address =
        url -> Optional.ofNullable(PageUrl.parse(url)).map(listing.rules().site()::ownAddress);
    Set<Optional<PageUrl>> known = others.stream().map(address).collect(Collectors.toSet());
    return urls.stream().filter(url -> !known.contains(address.apply(url))).toList();
  }

  private static void section(List<String> lines, String heading, List<String> items) {
    if (!items.isEmpty()) {
      lines.add("");
      lines.add(heading);
      lines.addAll(items);
    }
  }
}
