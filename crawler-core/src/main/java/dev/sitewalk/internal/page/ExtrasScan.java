package dev.sitewalk.internal.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sitewalk.internal.page.Extras.Article;
import dev.sitewalk.internal.page.Extras.Clip;
import dev.sitewalk.internal.page.Extras.Translation;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.sitemap.SitemapEntry;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** Gathers a page's {@link Extras} during the scan of its document. */
final class ExtrasScan {
  private static final int MAX_TRANSLATIONS = 500;
  private static final int MAX_VIDEOS = 100;

  private final Extensions extensions;
  private final Set<String> images = new LinkedHashSet<>();
  private final List<Clip> videoElements = new ArrayList<>();

  ExtrasScan(Extensions extensions) {
    this.extensions = extensions;
  }

  void image(Element element) {
    String source =
        extensions.has(Extension.IMAGES)
                && images.size() < 2 * SitemapEntry.MAX_IMAGES
                && !Images.isIcon(element)
            ? Images.source(element)
            : null;
    if (source != null) {
      images.add(source);
    }
  }

  void video(Element element) {
    boolean decoration =
        element.hasAttr("autoplay") && element.hasAttr("loop") && !element.hasAttr("controls");
    if (extensions.has(Extension.VIDEOS) && !decoration && videoElements.size() < MAX_VIDEOS) {
      String source =
          first(
              Stream.concat(Stream.of(element), element.select("source").stream())
                  .flatMap(each -> Stream.of(each.attr("src"), each.attr("data-src")))
                  .toArray(String[]::new));
      videoElements.add(
          new Clip(
              element.attr("poster"),
              first(element.attr("title"), element.attr("aria-label")),
              "",
              source,
              "",
              0));
    }
  }

  Extras finish(Metadata metadata, Resolver resolver, List<String> linkHeaders) {
    if (extensions.enabled().isEmpty()) {
      return Extras.NONE;
    }
    return new Extras(
        images.stream()
            .map(resolver::asset)
            .filter(url -> !url.isEmpty())
            .distinct()
            .limit(SitemapEntry.MAX_IMAGES)
            .toList(),
        extensions.has(Extension.HREFLANG)
            ? translations(
                Stream.concat(
                    metadata.alternates.stream(),
                    LinkHeader.parse(linkHeaders).stream().filter(LinkHeader::isAlternate)),
                resolver)
            : List.of(),
        extensions.has(Extension.VIDEOS) ? clips(metadata, resolver) : List.of(),
        extensions.has(Extension.NEWS) ? article(metadata).stream().toList() : List.of());
  }

  private static List<Translation> translations(Stream<LinkHeader> links, Resolver resolver) {
    return links
        .flatMap(
            link ->
                Stream.ofNullable(resolver.link(link.href()))
                    .map(
                        url ->
                            new Translation(
                                Words.cut(requireNonNull(link.hreflang()).strip(), 40),
                                url.toString())))
        .distinct()
        .limit(MAX_TRANSLATIONS)
        .toList();
  }

  /** A page often describes one video in several ways; the fullest comes first and wins. */
  private List<Clip> clips(Metadata metadata, Resolver resolver) {
    List<Clip> described =
        new ArrayList<>(
            metadata.structuredData.ofType("VideoObject").stream()
                .map(ExtrasScan::fromJsonLd)
                .toList());
    String title = first(metadata.property("og:title"), requireNonNullElse(metadata.title, ""));
    String description =
        first(metadata.property("og:description"), metadata.property("description"));
    String shared =
        first(
            metadata.property("og:video:secure_url"),
            metadata.property("og:video:url"),
            metadata.property("og:video"));
    if (described.isEmpty() && !shared.isEmpty()) {
      boolean file =
          metadata.property("og:video:type").startsWith("video/")
              || shared.matches("(?i).*\\.(mp4|m4v|webm|mov|ogv|m3u8)(\\?.*)?");
      String seconds = metadata.property("video:duration");
      described.add(
          new Clip(
              metadata.property("og:image"),
              title,
              description,
              file ? shared : "",
              file ? "" : shared,
              seconds.matches("\\d{1,9}") ? Long.parseLong(seconds) : 0));
    }
    // The page's own title and description speak for a video element only if it is the page's one
    // video.
    boolean alone = described.isEmpty() && videoElements.size() == 1;
    Stream<Clip> elements =
        videoElements.stream()
            .map(
                clip ->
                    alone
                        ? new Clip(
                            clip.thumbnail(),
                            first(clip.title(), title),
                            description,
                            clip.content(),
                            "",
                            0)
                        : clip);
    Set<String> seen = new HashSet<>();
    return Stream.concat(
            described.stream(),
            videoElements.size() <= described.size() ? Stream.empty() : elements)
        .map(
            clip ->
                new Clip(
                    resolver.asset(clip.thumbnail()),
                    Words.cut(clip.title(), 300),
                    Words.cut(clip.description(), 2048),
                    resolver.asset(clip.content()),
                    resolver.asset(clip.player()),
                    clip.seconds()))
        .filter(clip -> seen.add(first(clip.content(), clip.player(), clip.title())))
        .limit(MAX_VIDEOS)
        .toList();
  }

  private static Clip fromJsonLd(JsonNode video) {
    long seconds;
    try {
      seconds = Math.max(0, Duration.parse(text(video, "duration")).toSeconds());
    } catch (DateTimeParseException notStated) {
      seconds = 0;
    }
    return new Clip(
        first(text(video, "thumbnailUrl"), text(video, "thumbnail")),
        text(video, "name"),
        text(video, "description"),
        text(video, "contentUrl"),
        text(video, "embedUrl"),
        seconds);
  }

  private static Optional<Article> article(Metadata metadata) {
    List<JsonNode> subjects = metadata.structuredData.subjects();
    JsonNode article =
        subjects.stream()
            .filter(
                node ->
                    StructuredData.types(node).stream()
                        .anyMatch(type -> type.endsWith("Article") || type.endsWith("BlogPosting")))
            .findFirst()
            .orElse(MissingNode.getInstance());
    JsonNode reference =
        article.path("publisher").isArray()
            ? article.path("publisher").path(0)
            : article.path("publisher");
    JsonNode publisher =
        subjects.stream()
            .filter(
                node ->
                    reference.has("@id")
                        && node.path("@id").equals(reference.path("@id"))
                        && node.has("name"))
            .findFirst()
            .orElse(reference);
    return Stream.of(text(article, "datePublished"), metadata.property("article:published_time"))
        .map(Dates::parse)
        .filter(Objects::nonNull)
        .findFirst()
        .map(
            published ->
                new Article(
                    Words.cut(
                        first(
                            publisher.isTextual() ? publisher.asText() : text(publisher, "name"),
                            metadata.property("og:site_name")),
                        300),
                    Words.cut(
                        first(
                            text(article, "inLanguage"),
                            metadata.lang,
                            metadata.property("og:locale")),
                        40),
                    published,
                    Words.cut(
                        first(
                            text(article, "headline"),
                            metadata.property("og:title"),
                            requireNonNullElse(metadata.title, "")),
                        300)));
  }

  private static String text(JsonNode node, String property) {
    // Many sites escape JSON-LD's text as if it were HTML.
    return Parser.unescapeEntities(StructuredData.text(node.path(property)), true);
  }

  private static String first(String... candidates) {
    return Stream.of(candidates)
        .map(String::strip)
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }
}
