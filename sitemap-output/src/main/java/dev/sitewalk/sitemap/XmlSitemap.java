package dev.sitewalk.sitemap;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.io.Staging;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code urlset}, or several under an index. */
final class XmlSitemap implements Sitemap {
  private static final int MAX_NEWS_ENTRIES = 1000;

  private final Staging staging;
  private final FileFamily family;
  private final Set<Extension> extensions;
  private final int maxUrls;

  /** The entries that are in no group stand under the empty name. */
  private final Map<String, Parts> groups = new TreeMap<>();

  private final Set<String> others = new LinkedHashSet<>();
  private @Nullable Path reserved;
  private @Nullable String firstPage;

  private XmlSitemap(Staging staging, FileFamily family, Set<Extension> extensions, int maxUrls) {
    this.staging = staging;
    this.family = family;
    this.extensions = extensions;
    this.maxUrls = maxUrls;
  }

  static XmlSitemap ofPages(Staging staging, SitemapOptions options) {
    Set<Extension> extensions = new HashSet<>(options.extensions());
    boolean news = extensions.remove(Extension.NEWS);
    XmlSitemap pages =
        new XmlSitemap(
            staging, new FileFamily(options, "", Format.XML), extensions, options.maxUrlsPerFile());
    pages.reserved = news ? newsFamily(options).main() : null;
    return pages;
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
  public void add(SitemapEntry entry, String group) throws IOException {
    firstPage = requireNonNullElse(firstPage, entry.loc());
    if (!extensions.contains(Extension.NEWS)) {
      parts(group).add(XmlText.url(entry, extensions));
    } else if (entry.news() != null) {
      parts("").add(XmlText.url(entry, extensions));
    }
  }

  /** Has the index name a sitemap that something else writes. */
  void addSitemap(String url) {
    others.add(url);
  }

  @Override
  public Map<Path, Path> finish(String servedFrom) throws IOException {
    if (groups.isEmpty()) {
      // Search Console calls an empty news sitemap an error, and so it does a missing one.
      parts("").add(XmlText.url(SitemapEntry.of(requireNonNull(firstPage)), extensions));
    }
    List<Path> plain = groups.containsKey("") ? parts("").finish() : List.of();
    groups.remove("");
    others.remove(servedFrom + FileFamily.href(family.main()));
    if (plain.size() == 1 && groups.isEmpty() && others.isEmpty()) {
      return Map.of(family.main(), plain.get(0));
    }
    Map<Path, Path> files = new LinkedHashMap<>();
    List<Path> names = family.parts(plain.size(), 1);
    for (int i = 0; i < plain.size(); i++) {
      files.put(names.get(i), plain.get(i));
    }
    for (Map.Entry<String, Parts> group : groups.entrySet()) {
      for (Path draft : group.getValue().finish()) {
        files.put(
            family.groupFile(
                group.getKey(), file -> files.containsKey(file) || file.equals(reserved)),
            draft);
      }
    }
    List<String> urls =
        Stream.concat(
                files.keySet().stream().map(name -> servedFrom + FileFamily.href(name)),
                others.stream())
            .distinct()
            .toList();
    if (urls.size() > SitemapOptions.MAX_ENTRIES) {
      throw new IOException("The sitemap needs over 50,000 files; allow more URLs in each.");
    }
    files.put(family.main(), staging.createWith(XmlText.index(urls), family.gzip()));
    return files;
  }

  private Parts parts(String group) {
    return groups.computeIfAbsent(
        group,
        name ->
            new Parts(
                staging,
                family.gzip(),
                maxUrls,
                XmlText.urlsetStart(
                    extensions, name.isEmpty() ? "" : family.groupSignature() + "\n"),
                XmlText.URLSET_END));
  }
}
