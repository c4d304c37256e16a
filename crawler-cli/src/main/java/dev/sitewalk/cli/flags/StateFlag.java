package dev.sitewalk.cli.flags;

import dev.sitewalk.options.CrawlOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --state}. */
public final class StateFlag {
  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Where crawls are remembered. Default: ~/.local/state/sitewalk.")
  private @Nullable Path state;

  public Path folder() {
    return state != null ? state : CrawlOptions.defaultState();
  }
}
