package dev.sitewalk.internal.store;

import dev.sitewalk.internal.page.LinkKind;

/**
 * A page's links, without the rest of its answer.
 *
 * @param nofollow whether the page says of all its links that they are not to be followed
 */
public record Outlinks(Links links, boolean nofollow) {
  /**
   * Returns whether the link at this place may be followed. A nofollow page still has its canonical
   * fetched, since that is the only way to tell which of the two to list.
   */
  public boolean follows(int link) {
    LinkKind kind = links.kind(link);
    return kind.costsNoClick()
        || (kind != LinkKind.NOFOLLOW && kind != LinkKind.SIGN_OUT && !nofollow);
  }
}
