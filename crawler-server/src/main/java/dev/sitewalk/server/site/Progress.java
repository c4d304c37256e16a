package dev.sitewalk.server.site;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.result.PageKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a turn has got.
 *
 * @param node the machine that has it, in a cluster
 * @param recent the last few URLs fetched, the latest first
 * @param kinds those that have taken the most requests so far
 */
public record Progress(
    Request.Kind kind,
    @Nullable String node,
    long began,
    int done,
    int queued,
    int errors,
    List<String> recent,
    String notice,
    List<PageKind> kinds) {
  public Progress {
    kinds = requireNonNullElse(kinds, List.of());
  }
}
