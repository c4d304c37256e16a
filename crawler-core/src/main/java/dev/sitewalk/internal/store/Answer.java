package dev.sitewalk.internal.store;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.page.LinkKind;
import org.jspecify.annotations.Nullable;

/**
 * What a URL answered. Runs that find the same share one stored copy.
 *
 * @param status the HTTP status, or 0 if none came
 * @param location a redirect's target, as the server wrote it
 * @param content what a 200 said
 * @param former what the last 200 said, while the URL redirects or is broken; if the page comes
 *     back unchanged, so does its lastmod
 */
public record Answer(
    int status,
    @Nullable String location,
    @Nullable Content content,
    Links links,
    @Nullable Content former) {
  public static Answer page(Content content, Links links) {
    return new Answer(200, null, content, links, null);
  }

  /** Returns whether it is a 200 that only says "not found". */
  public boolean isSoft404() {
    return status == 200 && isError();
  }

  /** Returns whether it is neither a page nor a redirect. */
  public boolean isError() {
    return content == null && location == null;
  }

  /** A change of location by a script, which has the status 200, counts as one. */
  public boolean isTemporaryRedirect() {
    return location != null && !FetchResult.Redirect.isPermanent(status);
  }

  public Outlinks outlinks() {
    return new Outlinks(
        links,
        content != null
            && (content.facts().directives().nofollow() || content.headerDirectives().nofollow()));
  }

  /** Returns what the latest 200 said, however long ago. */
  public @Nullable Content lastContent() {
    return content != null ? content : former;
  }

  /** Returns where a redirect or an instant refresh leads, or 0. */
  public int redirectTarget() {
    return links.first(kind -> kind == LinkKind.REDIRECT);
  }
}
