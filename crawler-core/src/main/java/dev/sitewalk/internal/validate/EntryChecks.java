package dev.sitewalk.internal.validate;

import dev.sitewalk.internal.page.Hreflang;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.sitemap.ChangeFrequency;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.sitemap.SitemapEntry;
import dev.sitewalk.sitemap.Video;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The rules for what one {@code url} or {@code sitemap} element holds, extensions included. One
 * instance checks one file.
 */
final class EntryChecks {
  private static final String DECIMAL = "\\+?(\\d+\\.?\\d*|\\.\\d+)";
  private static final List<String> URL_CHILDREN =
      List.of("loc", "lastmod", "changefreq", "priority");
  private static final List<String> FREQUENCIES =
      Stream.of(ChangeFrequency.values()).map(Object::toString).toList();
  private static final int MAX_NEWS = 1000;

  private final Faults faults;
  private final Values values;
  private int articles;

  EntryChecks(Values values) {
    this.faults = values.faults();
    this.values = values;
  }

  /** Checks all but the entry's address, and returns its {@code loc}. */
  Optional<Tag> check(Tag entry) {
    List<String> allowed = entry.name().equals("url") ? URL_CHILDREN : URL_CHILDREN.subList(0, 2);
    Set<String> seen = new HashSet<>();
    int last = -1;
    for (Tag child : entry.children()) {
      int place = allowed.indexOf(child.name());
      if (!child.namespace().equals(entry.namespace())) {
        extension(child, entry);
      } else if (place < 0) {
        faults.add(
            child.line(),
            "<"
                + child.name()
                + "> does not belong in <"
                + entry.name()
                + ">, which takes "
                + String.join(", ", allowed)
                + "; remove it");
      } else if (!seen.add(child.name())) {
        faults.add(child.line(), "<" + child.name() + "> appears twice in one entry; keep one");
      } else if (place < last) {
        faults.warn(
            child.line(),
            "<"
                + child.name()
                + "> is out of place; the schema's order is "
                + String.join(", ", allowed));
      }
      last = child.namespace().equals(entry.namespace()) ? place : last;
    }
    entry.first("lastmod").ifPresent(tag -> values.date(tag, false));
    entry.first("changefreq").ifPresent(tag -> values.oneOf(tag, FREQUENCIES));
    entry
        .first("priority")
        .ifPresent(
            tag -> values.number(tag, DECIMAL, 0, 1, "a number from 0.0 to 1.0, with a point"));
    if (inNamespace(entry, Extension.IMAGES).size() > SitemapEntry.MAX_IMAGES) {
      faults.add(entry.line(), "this entry has over 1,000 images; keep the most important");
    }
    alternates(entry);
    return values.required(entry, "loc");
  }

  private void extension(Tag tag, Tag entry) {
    Extension expected =
        Map.of(
                "image",
                Extension.IMAGES,
                "video",
                Extension.VIDEOS,
                "news",
                Extension.NEWS,
                "link",
                Extension.HREFLANG)
            .get(tag.name());
    if (expected == null) {
      if (Stream.of(Extension.values())
          .anyMatch(known -> known.namespace().equals(tag.namespace()))) {
        faults.add(
            tag.line(),
            "<"
                + tag.name()
                + "> of "
                + tag.namespace()
                + " cannot stand directly in an entry; move it into its extension's element");
      }
    } else if (!tag.namespace().equals(expected.namespace())) {
      faults.add(
          tag.line(),
          "<"
              + tag.name()
              + "> is in the namespace "
              + Faults.quote(tag.namespace())
              + "; it must be "
              + expected.namespace());
    } else if (expected == Extension.IMAGES) {
      values.required(tag, "loc").ifPresent(loc -> values.url(loc.line(), "image:loc", loc.text()));
    } else if (expected == Extension.VIDEOS) {
      video(tag, entry.first("loc").map(Tag::text).orElse(""));
    } else if (expected == Extension.NEWS) {
      news(tag);
    }
  }

  private void video(Tag video, String page) {
    values
        .required(video, "thumbnail_loc")
        .ifPresent(tag -> values.url(tag.line(), "video:thumbnail_loc", tag.text()));
    values.required(video, "title");
    values
        .required(video, "description")
        .filter(tag -> tag.text().codePointCount(0, tag.text().length()) > 2048)
        .ifPresent(
            tag ->
                faults.add(tag.line(), "video:description has over 2,048 characters; shorten it"));
    List<Tag> locations =
        Stream.of("content_loc", "player_loc").flatMap(name -> video.all(name).stream()).toList();
    if (locations.isEmpty()) {
      faults.add(video.line(), "<video> has neither <content_loc> nor <player_loc>; add one");
    }
    for (Tag location : locations) {
      values.url(location.line(), "video:" + location.name(), location.text());
      if (location.text().equals(page)) {
        faults.add(
            location.line(),
            "video:" + location.name() + " is the page itself; name the file or the player");
      }
    }
    video
        .first("duration")
        .ifPresent(
            tag ->
                values.number(tag, "\\d+", 1, Video.MAX_SECONDS, "whole seconds from 1 to 28800"));
    video
        .first("rating")
        .ifPresent(tag -> values.number(tag, DECIMAL, 0, 5, "a number from 0.0 to 5.0"));
    video.first("publication_date").ifPresent(tag -> values.date(tag, true));
    video.first("expiration_date").ifPresent(tag -> values.date(tag, true));
  }

  private void news(Tag news) {
    if (++articles == MAX_NEWS + 1) {
      faults.add(news.line(), "this is news entry 1,001; split the file, which may hold 1,000");
    }
    values.required(news, "title");
    values
        .required(news, "publication")
        .ifPresent(
            publication -> {
              values.required(publication, "name");
              values
                  .required(publication, "language")
                  .filter(tag -> !tag.text().matches("zh-cn|zh-tw|[a-z]{2,3}"))
                  .ifPresent(
                      tag ->
                          faults.add(
                              tag.line(),
                              "news:language "
                                  + Faults.quote(tag.text())
                                  + " must be a code such as en, zh-cn or zh-tw"));
            });
    values
        .required(news, "publication_date")
        .ifPresent(
            tag -> {
              Instant published = values.date(tag, false);
              if (published != null && published.isBefore(values.now().minus(Duration.ofDays(3)))) {
                faults.warn(
                    tag.line(),
                    "this article is older than the two days that a news sitemap covers; remove its news element");
              }
            });
  }

  private void alternates(Tag entry) {
    List<Tag> links =
        inNamespace(entry, Extension.HREFLANG).stream()
            .filter(
                link ->
                    link.attributes().containsKey("hreflang")
                        || !link.attributes().containsKey("media"))
            .toList();
    Set<String> codes = new HashSet<>();
    PageUrl self = entry.first("loc").map(loc -> PageUrl.parse(loc.text())).orElse(null);
    boolean namesSelf = false;
    for (Tag link : links) {
      String code = link.attribute("hreflang");
      if (!link.attribute("rel").equals("alternate") || !Hreflang.isValid(code)) {
        faults.add(
            link.line(),
            "xhtml:link needs rel=\"alternate\" and an hreflang such as de, de-AT or x-default, not "
                + Faults.quote(code));
      } else if (!codes.add(code.toLowerCase(Locale.ROOT))) {
        faults.add(link.line(), "hreflang " + code + " appears twice in one entry; keep one");
      }
      namesSelf |=
          Objects.equals(
              self, values.url(link.line(), "the hreflang href", link.attribute("href")));
    }
    if (!links.isEmpty() && !namesSelf) {
      faults.add(entry.line(), "the hreflang links do not name the entry itself; add it");
    }
  }

  static List<Tag> inNamespace(Tag entry, Extension extension) {
    return entry.children().stream()
        .filter(child -> child.namespace().equals(extension.namespace()))
        .toList();
  }
}
