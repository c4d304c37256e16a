package dev.sitewalk.sitemap;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a sitemap is written. Start with {@link #at} and change what you need.
 *
 * @param folder the folder that receives the files
 * @param name the files' name without an extension
 * @param gzip whether XML and text files are compressed
 * @param formats the formats to write
 * @param extensions the extensions to write; entries' data for others is left out
 * @param maxUrlsPerFile how many entries fill a file
 * @param servedFrom the URL of {@code folder}, which an index needs; null for the root of the first
 *     entry's site
 */
public record SitemapOptions(
    Path folder,
    String name,
    boolean gzip,
    Set<Format> formats,
    Set<Extension> extensions,
    int maxUrlsPerFile,
    @Nullable String servedFrom) {
  /** The protocol's limit of entries in a file, and of files in an index. */
  public static final int MAX_ENTRIES = 50_000;

  /** The protocol's limit on a file's size before compression. */
  public static final long MAX_BYTES = 52_428_800;

  private static final Pattern FILE_NAME = Pattern.compile("(?i)(.+)\\.xml(\\.gz)?");

  /** Refuses settings outside the protocol's limits. */
  public SitemapOptions {
    if (maxUrlsPerFile < 1 || maxUrlsPerFile > MAX_ENTRIES) {
      throw new IllegalArgumentException("A sitemap file holds 1 to 50,000 URLs.");
    }
    if (formats.isEmpty()) {
      throw new IllegalArgumentException("At least one format is needed.");
    }
    formats = Set.copyOf(formats);
    extensions = Set.copyOf(extensions);
    if (servedFrom != null) {
      Locations.check(servedFrom);
      servedFrom = servedFrom.endsWith("/") ? servedFrom : servedFrom + "/";
    }
  }

  /** Returns the defaults for a folder, or for a file named {@code *.xml} or {@code *.xml.gz}. */
  public static SitemapOptions at(Path folderOrFile) {
    Matcher file = FILE_NAME.matcher(String.valueOf(folderOrFile.getFileName()));
    boolean named = file.matches() && !Files.isDirectory(folderOrFile);
    return new SitemapOptions(
        named ? folderOrFile.resolveSibling("") : folderOrFile,
        named ? file.group(1) : "sitemap",
        named && file.group(2) != null,
        Set.of(Format.XML),
        Set.of(),
        MAX_ENTRIES,
        null);
  }

  /** Returns these options with another folder. */
  public SitemapOptions withFolder(Path folder) {
    return new SitemapOptions(folder, name, gzip, formats, extensions, maxUrlsPerFile, servedFrom);
  }

  /** Returns these options with compression on. */
  public SitemapOptions withGzip() {
    return new SitemapOptions(folder, name, true, formats, extensions, maxUrlsPerFile, servedFrom);
  }

  /** Returns these options with other formats. */
  public SitemapOptions withFormats(Set<Format> formats) {
    return new SitemapOptions(folder, name, gzip, formats, extensions, maxUrlsPerFile, servedFrom);
  }

  /** Returns these options with other extensions. */
  public SitemapOptions withExtensions(Set<Extension> extensions) {
    return new SitemapOptions(folder, name, gzip, formats, extensions, maxUrlsPerFile, servedFrom);
  }

  /** Returns these options with another file size. */
  public SitemapOptions withMaxUrlsPerFile(int maxUrlsPerFile) {
    return new SitemapOptions(folder, name, gzip, formats, extensions, maxUrlsPerFile, servedFrom);
  }

  /** Returns these options with the URL from which the folder is served. */
  public SitemapOptions withServedFrom(String servedFrom) {
    return new SitemapOptions(folder, name, gzip, formats, extensions, maxUrlsPerFile, servedFrom);
  }

  /** Returns a format's main file: the only one, the index, or the first. */
  public Path file(Format format) {
    return folder.resolve(name + "." + format + (gzip && format != Format.HTML ? ".gz" : ""));
  }
}
