package dev.sitewalk.internal.graph;

import dev.sitewalk.text.Message;

/**
 * An endless or exploding run of pages that the crawl cut off.
 *
 * @param where the path and query of the first URL that was not fetched
 * @param description its pattern, and the samples that showed what it is
 */
public record Trap(String where, Message description) {}
