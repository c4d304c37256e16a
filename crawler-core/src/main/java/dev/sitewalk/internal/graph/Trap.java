package dev.sitewalk.internal.graph;

import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;

/**
 * An endless or exploding run of pages that the crawl cut off.
 *
 * @param where the path at which it begins
 * @param description what sort of trap it is, what it cost, and the setting that would skip it
 */
public record Trap(String where, Message description) {
  public static Trap of(String kind, String where, int urls, Message advice) {
    return new Trap(
        where,
        Message.of(kind, " at ", where, " (", Words.count(urls, "URL"), " left out); ", advice));
  }
}
