package dev.sitewalk.sitemap;

import dev.sitewalk.io.FileInTheWayException;
import dev.sitewalk.io.Staging;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams entries into a sitemap and publishes it.
 *
 * <pre>{@code
 * try (SitemapWriter writer = SitemapWriter.open(SitemapOptions.at(Path.of("public")))) {
 *   writer.add(SitemapEntry.of("https://example.com/"));
 *   writer.publish();
 * }
 * }</pre>
 *
 * <p>The same entries in the same order give the same bytes. Add them in URL order if you want the
 * HTML format's sections whole. Closing without publishing leaves the old sitemap as it was. A
 * writer is for one thread.
 */
public final class SitemapWriter implements Closeable {
  private final SitemapOptions options;
  private final Staging staging;
  private final List<Sitemap> sitemaps = new ArrayList<>();
  private final Map<Path, Path> toInstall = new LinkedHashMap<>();
  private final List<Path> toRemove = new ArrayList<>();
  private @Nullable XmlSitemap xml;
  private @Nullable HtmlSitemap html;
  private @Nullable String servedFrom;
  private @Nullable Publication outcome;
  private long urls;

  private SitemapWriter(SitemapOptions options, Collection<Path> writtenEarlier)
      throws IOException {
    this.options = options;
    this.servedFrom = options.servedFrom();
    this.staging = staging(options);
    if (options.formats().contains(Format.XML)) {
      xml = XmlSitemap.ofPages(staging, options);
      sitemaps.add(xml);
    }
    if (options.extensions().contains(Extension.NEWS)) {
      sitemaps.add(XmlSitemap.ofNews(staging, options));
    }
    if (options.formats().contains(Format.TXT)) {
      sitemaps.add(new TextSitemap(staging, options, new TextParts(options, writtenEarlier)));
    }
    if (options.formats().contains(Format.HTML)) {
      html = new HtmlSitemap(staging, options);
      sitemaps.add(html);
    }
  }

  /** Starts a sitemap, creating its folder if need be. */
  public static SitemapWriter open(SitemapOptions options) throws IOException {
    return open(options, List.of());
  }

  /**
   * Starts a sitemap that replaces an earlier {@link Publication}'s files. Parts of a text sitemap
   * carry no signature, so without this list they are known as ours only if they were split by the
   * same limit.
   */
  public static SitemapWriter open(SitemapOptions options, Collection<Path> writtenEarlier)
      throws IOException {
    check(options);
    return new SitemapWriter(options, writtenEarlier);
  }

  /**
   * Finds out, without changing anything, whether a sitemap could be published with these options.
   *
   * @throws FileSystemException naming the file that is in the way, and why
   */
  public static void check(SitemapOptions options) throws FileSystemException {
    for (Format format : options.formats()) {
      Staging.check(options.file(format));
    }
    // These names are derived, not chosen by the caller, and a site may have files of its own
    // there.
    if (options.formats().contains(Format.HTML)) {
      refuseIfForeign(new FileFamily(options, "", Format.HTML));
    }
    if (options.extensions().contains(Extension.NEWS)) {
      refuseIfForeign(XmlSitemap.newsFamily(options));
    }
  }

  /** Adds an entry. The caller sees to it that no URL is added twice. */
  public void add(SitemapEntry entry) throws IOException {
    add(entry, "");
  }

  /**
   * Adds an entry to a group, which has XML files of its own under the index: {@code blog} gives
   * {@code sitemap-blog.xml}. Each group keeps a file open. An empty name is no group.
   */
  public void add(SitemapEntry entry, String group) throws IOException {
    if (outcome != null) {
      throw new IllegalStateException("The sitemap is finished.");
    }
    if (servedFrom == null) {
      servedFrom = Locations.rootOf(entry.loc());
    }
    for (Sitemap sitemap : sitemaps) {
      sitemap.add(entry, group);
    }
    urls++;
  }

  /**
   * Adds the next line of the HTML format, which then shows these lines in this order, and not the
   * entries by their addresses. Without that format it does nothing.
   */
  public void addToHtml(HtmlLink link) throws IOException {
    if (html != null) {
      html.add(link);
    }
  }

  /**
   * Adds another program's sitemap to the XML index. It must be no index itself.
   *
   * @throws IllegalStateException if XML is not among the formats
   */
  public void addSitemap(String url) {
    Locations.check(url);
    if (xml == null) {
      throw new IllegalStateException("Only the XML format has an index.");
    }
    xml.addSitemap(url);
  }

  /** Returns whether a file says that this library wrote it. A text sitemap cannot. */
  public static boolean isSigned(Path file) {
    return FileFamily.isSigned(file);
  }

  /**
   * The same for a sitemap's unpacked bytes. The stream must support {@code mark}, and is left
   * where it was.
   */
  public static boolean isSigned(InputStream in) throws IOException {
    return FileFamily.startsWith(in, FileFamily.SIGNATURE);
  }

  /** Ends the entries and returns what {@link #publish} would do, leaving the folder as it is. */
  public Publication preview() throws IOException {
    if (outcome != null) {
      return outcome;
    }
    if (urls == 0 || servedFrom == null) {
      throw new IllegalStateException("A sitemap needs at least one entry.");
    }
    List<Path> files = new ArrayList<>();
    List<String> sitemapUrls = new ArrayList<>();
    for (Sitemap sitemap : sitemaps) {
      Map<Path, Path> drafts = sitemap.finish(servedFrom);
      for (Map.Entry<Path, Path> file : drafts.entrySet()) {
        if (!Files.isRegularFile(file.getKey())
            || Files.mismatch(file.getKey(), file.getValue()) >= 0) {
          toInstall.put(file.getKey(), file.getValue());
        }
      }
      sitemap.family().existing().stream()
          .filter(old -> !drafts.containsKey(old))
          .forEach(toRemove::add);
      Path main = sitemap.family().main();
      List<Path> parts = drafts.keySet().stream().filter(file -> !file.equals(main)).toList();
      files.add(main);
      files.addAll(parts);
      if (sitemap instanceof XmlSitemap) {
        sitemapUrls.add(servedFrom + FileFamily.href(main));
      } else if (sitemap instanceof TextSitemap && !options.formats().contains(Format.XML)) {
        for (Path file : files.subList(files.indexOf(main), files.size())) {
          sitemapUrls.add(servedFrom + FileFamily.href(file));
        }
      }
    }
    // One family's old file may be another's new one.
    toRemove.removeAll(Set.copyOf(files));
    boolean changed = !toInstall.isEmpty() || !toRemove.isEmpty();
    outcome = new Publication(urls, List.copyOf(files), changed, List.copyOf(sitemapUrls));
    return outcome;
  }

  /**
   * Renames the files into place, each index after its parts, then removes our own files that the
   * sitemap no longer needs. At every moment an index names only whole files.
   */
  public Publication publish() throws IOException {
    Publication publication = preview();
    Staging.install(toInstall);
    toInstall.clear();
    for (Path old : toRemove) {
      Files.deleteIfExists(old);
    }
    return publication;
  }

  /**
   * Returns the files that stand in the folder now, and that {@link #publish} would replace, keep
   * or remove.
   */
  public List<Path> oldFiles() throws IOException {
    return Stream.concat(preview().files().stream(), toRemove.stream())
        .filter(Files::isRegularFile)
        .toList();
  }

  /**
   * Returns the files in a folder that this library wrote for a sitemap with these options. {@code
   * writtenEarlier} is as for {@link #open(SitemapOptions, Collection)}.
   */
  public static List<Path> ownFiles(SitemapOptions options, Collection<Path> writtenEarlier)
      throws IOException {
    List<Path> files = new ArrayList<>();
    try (SitemapWriter writer = new SitemapWriter(options, writtenEarlier)) {
      for (Sitemap sitemap : writer.sitemaps) {
        files.addAll(sitemap.family().existing());
      }
    }
    return files;
  }

  /**
   * Keeps any writer that has staged this sitemap, on whatever machine, from publishing it. For a
   * caller that has taken the sitemap over.
   */
  public static void cancelOthers(SitemapOptions options) throws IOException {
    if (Files.isDirectory(options.folder().toAbsolutePath())) {
      try (Staging staging = staging(options)) {
        staging.cancelOthers();
      }
    }
  }

  private static Staging staging(SitemapOptions options) throws IOException {
    return new Staging(options.folder().resolve(options.name()));
  }

  /** Removes the staged files. */
  @Override
  public void close() throws IOException {
    staging.close();
  }

  private static void refuseIfForeign(FileFamily family) throws FileSystemException {
    FileInTheWayException.throwIf(
        family.isForeign(family.main()),
        family.main(),
        "was not written by sitewalk and would be replaced");
  }
}
