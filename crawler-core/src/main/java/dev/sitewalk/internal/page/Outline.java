package dev.sitewalk.internal.page;

import dev.sitewalk.internal.text.Hashes;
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

  /** Returns 64 bits that tell it from any other. */
  public long hash() {
    long hash = 0;
    for (Anchor anchor : anchors) {
      hash = mix(Hashes.mix(hash, anchor.link), anchor.href, anchor.text, anchor.rel, anchor.place);
    }
    for (Picture picture : pictures) {
      hash = mix(hash, picture.url, picture.source, picture.alt, picture.place);
    }
    for (int fragment : fragments) {
      hash = Hashes.mix(hash, fragment);
    }
    return hash;
  }

  private static long mix(long hash, String one, String two, String three, Place place) {
    return Hashes.mix(
        Hashes.mix(Hashes.mix(Hashes.mix(hash, Hashes.of(one)), Hashes.of(two)), Hashes.of(three)),
        place.name().hashCode());
  }

  /**
   * A link.
   *
   * @param link its target's place among the page's links, or {@link #SELF}
   */
  public record Anchor(int link, String href, String text, String rel, Place place) {
    public static final int SELF = -1;

    public Anchor leadingTo(int other) {
      return new Anchor(other, href, text, rel, place);
    }
  }

  /** An image. {@code url} is its {@code source}, resolved. */
  public record Picture(String url, String source, String alt, Place place) {}
}
