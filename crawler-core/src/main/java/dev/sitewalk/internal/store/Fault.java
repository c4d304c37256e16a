package dev.sitewalk.internal.store;

import java.time.Instant;

/**
 * A failed request.
 *
 * @param since when the page began to fail
 */
public record Fault(int status, String message, Instant since) {}
