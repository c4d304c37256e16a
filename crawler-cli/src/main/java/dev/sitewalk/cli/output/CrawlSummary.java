package dev.sitewalk.cli.output;

import dev.sitewalk.RunResult;
import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.options.Destination;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.server.round.Delivery;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The closing summary: what was written, what was left out and why, and what to do next. */
public record CrawlSummary(
    RunResult result,
    Publication publication,
    @Nullable Destination destination,
    Delivery delivery,
    Duration took) {
  private static final int EXAMPLES = 5;
  private static final int EXAMPLES_IN_JSON = 100;

  public void print(Terminal terminal, boolean hasDetails) {
    List<String> lines = new ArrayList<>(written());
    uploaded().ifPresent(lines::add);
    section(
        lines,
        "Left out:",
        result.summary().leftOut().entrySet().stream()
            .map(
                entry ->
                    String.format(
                        Locale.ROOT,
                        "%9s  %-12s  %s",
                        Words.number(entry.getValue()),
                        entry.getKey(),
                        entry.getKey().meaning()))
            .toList());
    if (!result.summary().leftOut().isEmpty() && !hasDetails) {
      lines.add("  For the details: sitewalk why URL, --pages pages.csv or --report report.html.");
    }
    section(lines, "Kinds of page:", KindsTable.lines(result.kinds()));
    section(lines, Finding.Kind.LOST_PAGE.title() + ":", examples(Finding.Kind.LOST_PAGE));
    section(lines, "Broken links:", examples(Finding.Kind.BROKEN_LINK));
    section(lines, "Broken images:", examples(Finding.Kind.BROKEN_IMAGE));
    section(lines, "Broken anchors:", examples(Finding.Kind.BROKEN_ANCHOR));
    section(lines, "Could not be fetched:", examples(Finding.Kind.FETCH_FAILED));
    section(
        lines,
        "Take note:",
        Stream.of(
                warnings().stream(),
                unchecked().stream(),
                otherSitemap().stream(),
                staleTwins(),
                misplaced().stream())
            .flatMap(each -> each)
            .map(warning -> "  - " + warning)
            .toList());
    section(
        lines,
        "Add to robots.txt, so that search engines find the sitemap:",
        // The live site's robots.txt has the last word, if it was asked.
        delivery.notLive() != null
            ? List.of()
            : result.missingFromRobotsTxt(publication).stream()
                .map(url -> "  Sitemap: " + url)
                .toList());
    lines.forEach(terminal::say);
  }

  public Map<String, @Nullable Object> toJson() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("site", result.site());
    json.put("listed", result.summary().listed());
    json.put("added", result.summary().added());
    json.put("changed", result.summary().changed());
    json.put("removed", result.summary().removed());
    json.put("failed", result.summary().failed());
    json.put(
        "leftOut",
        result.summary().leftOut().entrySet().stream()
            .collect(
                Collectors.toMap(
                    entry -> entry.getKey().toString(),
                    Map.Entry::getValue,
                    Integer::sum,
                    LinkedHashMap::new)));
    json.put("kinds", result.kinds().stream().map(KindsTable::toJson).toList());
    json.put(
        "brokenLinks",
        result.findings(Finding.Kind.BROKEN_LINK).stream()
            .limit(EXAMPLES_IN_JSON)
            .map(this::brokenLink)
            .toList());
    json.put(
        "walls",
        result.walls().stream()
            .map(
                wall ->
                    new TreeMap<>(
                        Map.of(
                            "kind",
                            wall.kind().toString(),
                            "pages",
                            wall.pages(),
                            "message",
                            OptionNames.format(wall.description()))))
            .toList());
    json.put("lostPages", result.findings(Finding.Kind.LOST_PAGE).size());
    json.put("orphans", result.findings(Finding.Kind.ORPHAN).size());
    json.put("files", publication.files().stream().map(Path::toString).toList());
    json.put("filesChanged", publication.changed());
    json.put("uploaded", delivery.upload() == null ? null : delivery.upload().sent());
    json.put("live", delivery.notLive() == null ? null : delivery.notLive().isEmpty());
    json.put("sitemapUrls", publication.sitemapUrls());
    json.put("warnings", warnings());
    json.put("seconds", took.toMillis() / 1000.0);
    return json;
  }

  private Map<String, @Nullable Object> brokenLink(Finding finding) {

    Map<String, @Nullable Object> link = new LinkedHashMap<>();
    link.put("url", finding.url());
    link.put(
        "status", result.page(finding.url()).map(details -> details.page().status()).orElse(null));
    link.put("referrer", holder(finding));
    return link;
  }

  /** Returns the nearest page that links to a URL. */
  private String holder(Finding finding) {
    return result
        .page(finding.url())
        .map(PageDetails::linkedFrom)
        .filter(nearest -> finding.pages().stream().limit(1000).anyMatch(nearest::equals))
        .orElseGet(() -> finding.pages().get(0));
  }

  private Optional<String> uploaded() {
    return Optional.ofNullable(delivery.upload())
        .map(
            upload ->
                (upload.sent() == 0
                        ? "No change to upload to "
                        : "Uploaded " + Words.count(upload.sent(), "file") + " to ")
                    + destination
                    + (upload.removed() == 0
                        ? ""
                        : ", and removed " + Words.count(upload.removed(), "stale file") + " there")
                    + (List.of().equals(delivery.notLive()) ? ". It is live." : "."));
  }

  private Optional<String> unchecked() {
    List<Finding> links = result.findings(Finding.Kind.UNCHECKED_LINK);
    return links.stream()
        .findFirst()
        .map(
            first ->
                Words.number(links.size())
                    + (links.size() == 1 ? " address" : " addresses")
                    + " gave no clear answer, such as "
                    + Words.cut(first.url(), 300)
                    + " ("
                    + OptionNames.format(first.detail())
                    + ").");
  }

  private List<String> warnings() {
    return result.warnings().stream().map(OptionNames::format).toList();
  }

  private List<String> written() {
    List<Path> files = publication.files();
    String stem =
        files.stream()
            .map(file -> file.getFileName().toString().replaceFirst("\\.\\w+(\\.gz)?$", ""))
            .min(Comparator.comparingInt(String::length))
            .orElseThrow();
    List<String> main =
        files.stream()
            .filter(
                file ->
                    file.getFileName()
                        .toString()
                        .matches(Pattern.quote(stem) + "(-news)?\\.\\w+(\\.gz)?"))
            .map(Path::toString)
            .toList();
    String names =
        String.join(", ", main)
            + (files.size() > main.size()
                ? " and " + Words.count(files.size() - main.size(), "part")
                : "");
    String what =
        Words.count(result.summary().listed(), "URL")
            + " of "
            + result.site()
            + ", crawled in "
            + Words.duration(took)
            + ".";
    String headline =
        (publication.changed() ? "Wrote " + names : "No change to " + names) + ": " + what;
    return result.run().isFirst()
        ? List.of(headline)
        : List.of(
            headline,
            (result.isAgainstBaseline() ? "Against the baseline: " : "Since the last run: ")
                + Words.number(result.summary().added())
                + " added, "
                + Words.number(result.summary().changed())
                + " changed, "
                + Words.number(result.summary().removed())
                + " removed.");
  }

  private List<String> examples(Finding.Kind kind) {
    return FindingLines.of(result.findings(kind), EXAMPLES, finding -> "");
  }

  private Optional<String> otherSitemap() {
    return result.unreadSitemaps(publication).stream()
        .findFirst()
        .map(
            url ->
                publication.sitemapUrls().stream()
                        .anyMatch(own -> own.equals(url + ".gz") || url.equals(own + ".gz"))
                    ? "robots.txt names "
                        + url
                        + ", but --gzip has changed whether the file's name ends in .gz. Change that line as below."
                    : "robots.txt names another sitemap, "
                        + url
                        + ". --seed-sitemap auto adds the pages that only it knows.");
  }

  /** MkDocs writes sitemap.xml.gz too. Our own file of that name would have been removed. */
  private Stream<String> staleTwins() {
    return publication.files().stream()
        .map(Path::toString)
        .map(name -> name.endsWith(".gz") ? name.substring(0, name.length() - 3) : name + ".gz")
        .filter(twin -> Files.isRegularFile(Path.of(twin)))
        .map(
            twin ->
                twin
                    + " is another program's, and is now stale. Delete it, or search engines may read it instead.");
  }

  /** A sitemap covers its own folder and below, unless robots.txt vouches for it. */
  private Optional<String> misplaced() {
    return result.missingFromRobotsTxt(publication).stream()
        .filter(url -> !result.site().startsWith(url.substring(0, url.lastIndexOf('/') + 1)))
        .findFirst()
        .map(
            url ->
                "A sitemap at "
                    + url
                    + " covers only its own folder, and not "
                    + result.site()
                    + ". Add it to robots.txt or change --sitemap-url, or search engines will ignore its URLs.");
  }

  private static void section(List<String> lines, String heading, List<String> items) {
    if (!items.isEmpty()) {
      lines.add("");
      lines.add(heading);
      lines.addAll(items);
    }
  }
}
