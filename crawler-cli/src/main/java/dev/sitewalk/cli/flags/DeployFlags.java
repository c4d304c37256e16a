package dev.sitewalk.cli.flags;

import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.options.Baseline;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a build is compared with, and which findings stop its deploy. */
public final class DeployFlags {
  private static final String ERRORS = "error";

  @Option(
      names = "--baseline",
      paramLabel = "URL|FOLDER",
      description =
          "With no saved state, as in CI, compare with this live site or last build, and keep its dates.")
  private @Nullable String baseline;

  @Option(
      names = "--fail-on",
      paramLabel = "KIND",
      split = ",",
      description =
          "Exit with 4 on these findings, such as lost-page,broken-link. error means all of that severity.")
  private List<String> failOn = new ArrayList<>();

  public void applyTo(CrawlOptions.Builder crawl, Map<String, String> environment) {
    if (baseline != null) {
      crawl.baseline(baseline(Secrets.expandInUrl("--baseline", baseline, environment)));
    }
    for (String typed : failOn) {
      String name = typed.strip().toLowerCase(Locale.ROOT).replace('_', '-');
      if (name.equals(ERRORS)) {
        crawl.failOnErrors(true);
      } else {
        crawl.failOn(kind(name));
      }
    }
  }

  private static Baseline baseline(String typed) {
    if (FolderOrUrl.isFolder(typed, "--baseline", true)) {
      return Baseline.ofFolder(Path.of(typed));
    }
    if (typed.matches("(?!localhost\\b)[\\w-]+(/.*)?")) {
      throw new UsageException(
          "--baseline",
          "There is no folder " + typed + ". If that is a host, write https://" + typed + ".");
    }
    return Baseline.of(typed);
  }

  private static Finding.Kind kind(String name) {
    List<String> names = Stream.of(Finding.Kind.values()).map(Finding.Kind::toString).toList();
    if (!names.contains(name)) {
      throw new UsageException(
          "--fail-on",
          "--fail-on knows no kind '"
              + name
              + "'"
              + Spelling.didYouMean(name, Set.copyOf(names))
              + " It takes "
              + ERRORS
              + ", for every kind of that severity, and: "
              + String.join(", ", names)
              + ".");
    }
    return Finding.Kind.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }
}
