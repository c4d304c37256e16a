package dev.sitewalk.internal.store;

import dev.sitewalk.result.Wall;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A failed request.
 *
 * @param since when the page began to fail
 * @param wall what answered in the page's place; null for an honest failure
 * @param sign a hash by which that answer is known again
 */
public record Fault(
    int status, String message, Instant since, Wall.@Nullable Kind wall, long sign) {}
