package dev.sitewalk.sitemap;

import dev.sitewalk.io.Staging;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A {@code urlset}, or several under an index. */
final class XmlSitemap implements Sitemap {
  private static final int MAX_NEWS_ENTRIES = 1000;

  private final Staging staging;
  private final FileFamily family;
  private final Set<Extension> extensions;
  private final Parts parts;

  private XmlSitemap(Staging staging, FileFamily family, Set<Extension> extensions, int maxUrls) {
    this.staging = staging;
    this.family = family;
    this.extensions = extensions;
    this.parts =
        new Parts(
            staging, family.gzip(), maxUrls, XmlText.urlsetStart(extensions), XmlText.URLSET_END);
  }

  static XmlSitemap ofPages(Staging staging, SitemapOptions options) {
    Set<Extension> extensions = new HashSet<>(options.extensions());
    extensions.remove(Extension.NEWS);
    return new XmlSitemap(
        staging, new FileFamily(options, "", Format.XML), extensions, options.maxUrlsPerFile());
  }

  static XmlSitemap ofNews(Staging staging, SitemapOptions options) {
    return new XmlSitemap(
        staging,
        newsFamily(options),
        Set.of(Extension.NEWS),
        Math.min(options.maxUrlsPerFile(), MAX_NEWS_ENTRIES));
  }

  static FileFamily newsFamily(SitemapOptions options) {
    return new FileFamily(options, "-news", Format.XML);
  }

  @Override
  public FileFamily family() {
    return family;
  }

  @Override
  public void add(SitemapEntry entry) throws IOException {
    if (entry.news() != null || !extensions.contains(Extension.NEWS)) {
      parts.add(XmlText.url(entry, extensions));
    }
  }

  @Override
  public Map<Path, Path> finish(String servedFrom) throws IOException {
    List<Path> drafts = parts.finish();
    if (drafts.size() == 1) {
      return Map.of(family.main(), drafts.get(0));
    }
    Map<Path, Path> files = new LinkedHashMap<>();
    List<Path> names = family.parts(drafts.size(), 1);
    for (int i = 0; i < drafts.size(); i++) {
      files.put(names.get(i), drafts.get(i));
    }
    List<String> urls = names.stream().map(name -> servedFrom + FileFamily.href(name)).toList();
    files.put(family.main(), staging.createWith(XmlText.index(urls), family.gzip()));
    return files;
  }
}
