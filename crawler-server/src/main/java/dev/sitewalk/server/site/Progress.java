package dev.sitewalk.server.site;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a turn has got.
 *
 * @param node the machine that has it, in a cluster
 * @param recent the last few URLs fetched, the latest first
 */
public record Progress(
    Request.Kind kind,
    @Nullable String node,
    long began,
    int done,
    int queued,
    int errors,
    List<String> recent,
    String notice) {}
