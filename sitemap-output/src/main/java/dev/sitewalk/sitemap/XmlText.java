package dev.sitewalk.sitemap;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The XML of entries and indexes: one entry a line, so that a diff of two sitemaps reads well. */
final class XmlText {
  static final String URLSET_END = "</urlset>\n";

  private static final String PROLOG =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + FileFamily.SIGNATURE + "\n";
  private static final String NAMESPACE = " xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\"";

  private XmlText() {}

  static String urlsetStart(Set<Extension> extensions, String comment) {
    String declarations =
        extensions.stream().sorted().map(Extension::declaration).collect(joining());
    return PROLOG + comment + "<urlset" + NAMESPACE + declarations + ">\n";
  }

  static String index(List<String> partUrls) {
    StringBuilder xml = new StringBuilder(PROLOG + "<sitemapindex" + NAMESPACE + ">\n");
    for (String url : partUrls) {
      element(xml.append("<sitemap>"), "loc", url).append("</sitemap>\n");
    }
    return xml.append("</sitemapindex>\n").toString();
  }

  static String url(SitemapEntry entry, Set<Extension> extensions) {
    StringBuilder xml = new StringBuilder(192).append("<url>");
    element(xml, "loc", entry.loc());
    element(xml, "lastmod", entry.lastmod());
    element(xml, "changefreq", entry.changefreq());
    if (entry.priority() != null) {
      element(xml, "priority", BigDecimal.valueOf(entry.priority()).toPlainString());
    }
    if (extensions.contains(Extension.HREFLANG)) {
      entry.alternates().forEach(alternate -> alternate(xml, alternate));
    }
    if (extensions.contains(Extension.IMAGES)) {
      for (String image : entry.images()) {
        element(xml.append("<image:image>"), "image:loc", image).append("</image:image>");
      }
    }
    if (extensions.contains(Extension.VIDEOS)) {
      entry.videos().forEach(video -> video(xml, video));
    }
    if (extensions.contains(Extension.NEWS) && entry.news() != null) {
      news(xml, entry.news());
    }
    return xml.append("</url>\n").toString();
  }

  private static void alternate(StringBuilder xml, Alternate alternate) {
    xml.append("<xhtml:link rel=\"alternate\" hreflang=\"")
        .append(Markup.escape(alternate.hreflang()));
    xml.append("\" href=\"").append(Markup.escape(alternate.href())).append("\"/>");
  }

  private static void video(StringBuilder xml, Video video) {
    xml.append("<video:video>");
    element(xml, "video:thumbnail_loc", video.thumbnail());
    element(xml, "video:title", video.title());
    element(xml, "video:description", video.description());
    element(xml, "video:content_loc", video.content());
    element(xml, "video:player_loc", video.player());
    element(xml, "video:duration", video.seconds());
    xml.append("</video:video>");
  }

  private static void news(StringBuilder xml, NewsArticle article) {
    xml.append("<news:news><news:publication>");
    element(xml, "news:name", article.publication());
    element(xml, "news:language", article.language());
    xml.append("</news:publication>");
    element(xml, "news:publication_date", article.published());
    element(xml, "news:title", article.title());
    xml.append("</news:news>");
  }

  private static StringBuilder element(StringBuilder xml, String name, @Nullable Object value) {
    if (value != null) {
      xml.append('<').append(name).append('>').append(Markup.escape(value.toString()));
      xml.append("</").append(name).append('>');
    }
    return xml;
  }
}
