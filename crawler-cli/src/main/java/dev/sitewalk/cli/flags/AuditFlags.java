package dev.sitewalk.cli.flags;

import dev.sitewalk.cli.output.ResultFiles;
import dev.sitewalk.options.Check;
import dev.sitewalk.options.CrawlOptions;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to look at besides the sitemap, and the files that say what was found. */
public final class AuditFlags {
  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write a self-contained HTML report.")
  private @Nullable Path report;

  @Option(
      names = "--pages",
      paramLabel = "FILE",
      description = "Write every URL found, with its reason, to a .csv or .jsonl file.")
  private @Nullable Path pages;

  @Option(
      names = "--problems",
      paramLabel = "FILE",
      description = "Write every finding, with each page that holds it, to a .csv or .jsonl file.")
  private @Nullable Path problems;

  @Option(
      names = "--links",
      paramLabel = "FILE",
      description = "Write every link, with its text and place, to a .csv or .jsonl file.")
  private @Nullable Path links;

  @Option(
      names = "--check",
      paramLabel = "WHAT",
      split = ",",
      description = "Once the sitemap is written, also check any of ${COMPLETION-CANDIDATES}.")
  private List<Check> checks = new ArrayList<>();

  public void applyTo(CrawlOptions.Builder crawl) {
    crawl.audit(report != null || problems != null || links != null);
    checks.forEach(crawl::check);
  }

  /** Returns the files, having checked that they could be written. */
  public ResultFiles toFiles(Clock clock) {
    return new ResultFiles(pages, problems, links, report, clock);
  }
}
