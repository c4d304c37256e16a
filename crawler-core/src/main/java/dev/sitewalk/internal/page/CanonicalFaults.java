package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The faults for which search engines ignore what a page names as its canonical. */
final class CanonicalFaults {
  private static final int QUOTED = 200;

  private CanonicalFaults() {}

  /** Returns the canonical and what is wrong with it, or null if nothing is. */
  static @Nullable String of(Metadata metadata, List<String> linkHeaders, Resolver resolver) {
    List<String> named = new ArrayList<>(metadata.canonicals);
    for (LinkHeader link : LinkHeader.parse(linkHeaders)) {
      if (link.isCanonical()) {
        named.add(link.href());
      }
    }
    for (String href : named) {
      PageUrl target = resolver.link(href);
      if (target == null) {
        return Words.cut(href, QUOTED) + ", is no HTTP URL";
      }
      if (!target.equals(resolver.link(named.get(0)))) {
        return Words.cut(named.get(0), QUOTED)
            + ", conflicts with another, "
            + Words.cut(href, QUOTED)
            + ",";
      }
    }
    LinkHeader ignored = metadata.qualifiedCanonical;
    return named.isEmpty() && ignored != null
        ? Words.cut(ignored.href(), QUOTED) + ", has the attribute " + ignored.qualifier()
        : null;
  }
}
