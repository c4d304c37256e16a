package dev.sitewalk.internal.page;

import dev.sitewalk.result.Place;
import java.util.List;

/**
 * What an audit keeps of a page: its links and images as they are written, and what a fragment can
 * name in it.
 *
 * @param fragments the {@link String#hashCode} of each id, in order
 */
public record Outline(List<Anchor> anchors, List<Picture> pictures, List<Integer> fragments) {
  public static final Outline NONE = new Outline(List.of(), List.of(), List.of());

  /**
   * A link.
   *
   * @param link its target's place among the page's links, or {@link #SELF}
   */
  public record Anchor(int link, String href, String text, String rel, Place place) {
    public static final int SELF = -1;
  }

  /** An image. {@code url} is its {@code source}, resolved. */
  public record Picture(String url, String source, String alt, Place place) {}
}
