package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.text.Words;

/**
 * An endless or exploding run of pages that the crawl cut off.
 *
 * @param kind what sort of trap it is, in a few words
 * @param where the path at which it begins
 * @param advice the option that would skip it
 * @param urls how many URLs it cost
 */
public record Trap(String kind, String where, String advice, int urls) {
  @Override
  public String toString() {
    return kind + " at " + where + " (" + Words.count(urls, "URL") + " left out); " + advice;
  }
}
