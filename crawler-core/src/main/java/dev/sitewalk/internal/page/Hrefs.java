package dev.sitewalk.internal.page;

import dev.sitewalk.internal.model.LinkTarget;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A page's links as written, without repeats: resolving is the costly step, so it is done once for
 * each.
 */
final class Hrefs {
  static final int MAX_LINKS = 200_000;

  private static final List<LinkKind> PRECEDENCE =
      List.of(
          LinkKind.NOFOLLOW,
          LinkKind.NAVIGATION,
          LinkKind.FOLLOW,
          LinkKind.ALTERNATE,
          LinkKind.SIGN_OUT);

  private final Map<String, Href> hrefs = new LinkedHashMap<>(128);

  private static final class Href {
    final LinkTarget address;
    LinkKind kind;
    boolean inMain;
    boolean inBody;

    Href(String text, LinkKind kind) {
      this.address = new LinkTarget(text);
      this.kind = kind;
    }
  }

  LinkTarget add(String href, LinkKind kind, Region region) {
    String text = withoutFragment(href);
    // A canonical or a refresh is a fact of its own, even if an ordinary link has the same target.
    String key = kind.costsNoClick() ? "#" + kind + text : text;
    Href known = hrefs.get(key);
    if (known == null) {
      if (hrefs.size() == MAX_LINKS) {
        throw new UnreadablePageException(
            "more than the limit of " + Words.number(MAX_LINKS) + " distinct links");
      }
      known = new Href(text, kind);
      hrefs.put(key, known);
    } else if (overrides(kind, known.kind)) {
      // A link takes its place in the order where it first may be followed.
      if (known.kind == LinkKind.NOFOLLOW) {
        hrefs.remove(key);
        hrefs.put(key, known);
      }
      known.kind = kind;
    }
    known.inMain |= region == Region.MAIN;
    known.inBody |= region == Region.BODY;
    return known.address;
  }

  /** Resolves the links in document order. {@code region} holds the page's content. */
  List<Link> resolve(Resolver resolver, Region region) {
    List<Link> links = new ArrayList<>(hrefs.size());
    Map<PageUrl, Integer> places = new HashMap<>(hrefs.size() * 2);

    for (Href href : hrefs.values()) {
      PageUrl target = resolver.link(href.address.written);
      href.address.resolveTo(target == null ? href.address.written : target.toString());
      if (target == null || resolver.isSelf(target)) {
        continue;
      }
      boolean inContent = region == Region.MAIN ? href.inMain : href.inBody;

      LinkKind kind = inContent && href.kind == LinkKind.NAVIGATION ? LinkKind.FOLLOW : href.kind;
      Integer place = kind.costsNoClick() ? null : places.putIfAbsent(target, links.size());
      if (place == null) {
        links.add(new Link(target, kind));
      } else if (overrides(kind, links.get(place).kind())) {
        links.set(place, new Link(target, kind));
      }
    }
    return links;
  }

  /**
   * Returns where an href leads, once the links are resolved. One that is no HTTP URL stands for
   * itself.
   */
  String targetOf(String href) {
    Href known = hrefs.get(withoutFragment(href));
    return known == null ? href : known.address.resolved();
  }

  static String withoutFragment(String href) {
    int fragment = href.indexOf('#');
    return fragment < 0 ? href : href.substring(0, fragment);
  }

  /**
   * One followable link is enough to follow a target, and one sign-out label enough to stay away.
   */
  private static boolean overrides(LinkKind later, LinkKind earlier) {
    return PRECEDENCE.indexOf(later) > PRECEDENCE.indexOf(earlier);
  }
}
