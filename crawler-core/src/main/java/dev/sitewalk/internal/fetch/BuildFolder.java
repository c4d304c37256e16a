package dev.sitewalk.internal.fetch;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.sitemap.SitemapWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A static site's build folder: which of its files are pages, and at which addresses. */
public final class BuildFolder {
  private static final Pattern SITEMAP = Pattern.compile("sitemap([-_]index)?\\.xml(\\.gz)?");
  private static final List<String> INDEX_FILES = List.of("index.html", "index.htm", "index.xhtml");
  private static final Pattern ERROR_PAGE =
      Pattern.compile(
          "(?:.*/)?404\\.html?|(?:40[0135]|410|50[0234x])\\.html?|(?:404|500)/index\\.html?");
  private static final Pattern OWNERSHIP_TOKEN =
      Pattern.compile(
          "(?:google[\\da-f]{16}|yandex_[\\da-f]{16}|naver[\\da-f]{32}|baidu_verify_[\\w-]+|pinterest-[\\da-f]{5}|(?=[a-z]*\\d)[a-z\\d]{30}|ByteDanceVerify|zohoverify/verifyforzoho)\\.html");

  /**
   * If {@link #NEARLY_ALL} of a site's dates lie within this time, they only say when it was built.
   */
  public static final Duration BUILD_TIME = Duration.ofHours(1);

  public static final double NEARLY_ALL = 0.9;

  private final Path folder;
  private final PageUrl root;

  private final Set<Path> sitemaps = new TreeSet<>();

  /** Whether its files' times are only those of the build. */
  private final boolean justBuilt;

  BuildFolder(Path folder, PageUrl root, Instant now) {
    try {
      this.folder = folder.toRealPath();
    } catch (IOException e) {
      throw CrawlException.ofFile("read", folder, e);
    }
    this.root = root;
    // Whether file times count depends on all files, and must be known before the first page is
    // served. The folder is walked twice so that no list of paths is kept in memory.
    IntSummaryStatistics fresh = new IntSummaryStatistics();
    walk(
        (file, attributes) ->
            fresh.accept(
                attributes.lastModifiedTime().toInstant().isAfter(now.minus(BUILD_TIME)) ? 1 : 0));
    this.justBuilt = fresh.getAverage() >= NEARLY_ALL;
  }

  /** Returns whether its files' times say when they were edited, and not only when it was built. */
  boolean hasTrueFileTimes() {
    return !justBuilt;
  }

  /** Reports the URL of every page in the folder, linked or not. */
  public void forEachPage(Consumer<PageUrl> action) {
    walk((file, attributes) -> action.accept(urlOf(file)));
  }

  /** Returns whether a file is an HTML sitemap of ours, which is no page of the site. */
  public boolean isOwnOutput(PageUrl url) {
    Path file = fileOf(url);
    return file != null && file.toString().endsWith(".html") && SitemapWriter.isSigned(file);
  }

  /**
   * Returns the sitemaps that lie in the folder under the usual names. A packed copy of one is left
   * out, since it may be stale.
   */
  public List<PageUrl> sitemaps() {
    return sitemaps.stream()
        .filter(
            file ->
                !file.toString().endsWith(".gz")
                    || !sitemaps.contains(Path.of(file.toString().replaceFirst("\\.gz$", ""))))
        .map(this::urlOf)
        .toList();
  }

  /** Returns the other addresses under which hosts serve the file at an address. */
  public Stream<PageUrl> otherAddressesOf(PageUrl url) {
    Path file = fileOf(url);
    return file == null
        ? Stream.empty()
        : Site.respellings(url).filter(other -> file.equals(fileOf(other)));
  }

  private void walk(BiConsumer<Path, BasicFileAttributes> action) {
    try {
      Files.walkFileTree(
          folder,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes)
                throws IOException {
              return isServed(directory) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              if (SITEMAP.matcher(file.getFileName().toString()).matches()) {
                sitemaps.add(file);
              } else if (attributes.isRegularFile()
                  && MediaTypes.isListable(MediaTypes.ofFile(file))
                  && (Files.isSymbolicLink(file) ? isServed(file) : isNamedAsPage(file))) {
                action.accept(file, attributes);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException fault)
                throws IOException {
              return fault instanceof FileSystemLoopException || !isServed(file)
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, fault);
            }
          });
    } catch (IOException e) {
      throw CrawlException.ofFile(
          "read",
          e instanceof FileSystemException fault && fault.getFile() != null
              ? fault.getFile()
              : folder,
          e);
    }
  }

  /** Hosts differ in which spelling they redirect to which, so each is served. */
  @Nullable Path fileOf(PageUrl url) {
    try {
      Path path = pathOf(url);
      if (path == null || (!url.path().endsWith("/") && Files.isRegularFile(path))) {
        return path;
      }
      Path index = indexOf(path);
      Path named = Path.of(path + ".html");
      return index == null && !url.path().endsWith("/") && Files.isRegularFile(named)
          ? named
          : index;
    } catch (InvalidPathException e) {
      return null;
    }
  }

  private @Nullable Path pathOf(PageUrl url) {
    if (!url.toString().startsWith(root.toString())) {
      return null;
    }
    Path path = folder;
    for (String written : StringUtils.split(url.path().substring(root.path().length()), '/')) {
      String segment = Escapes.decode(written);
      if (segment.startsWith(".") || segment.contains("/") || segment.contains(File.separator)) {
        return null;
      }
      path = path.resolve(segment);
    }
    return path;
  }

  PageUrl urlOf(Path file) {
    String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
    PageUrl address =
        PageUrl.ofNormalised(
            root + Escapes.normalise(name.replace("%", "%25")).replace("?", "%3F"));
    return isIndexFile(file) && file.equals(indexOf(requireNonNull(file.getParent())))
        ? PageUrl.ofNormalised(address.origin() + address.directory())
        : address;
  }

  static boolean isIndexFile(Path file) {
    return INDEX_FILES.contains(file.getFileName().toString());
  }

  private static @Nullable Path indexOf(Path directory) {
    return INDEX_FILES.stream()
        .map(directory::resolve)
        .filter(Files::isRegularFile)
        .findFirst()
        .orElse(null);
  }

  /** Refuses dot files, ownership tokens and error pages. */
  private boolean isNamedAsPage(Path path) {
    String name = folder.relativize(path).toString().replace(File.separatorChar, '/');
    // If 406.html lies beside it, a name such as 404.html is a page number, and no error page.
    return !name.startsWith(".")
        && !name.contains("/.")
        && !OWNERSHIP_TOKEN.matcher(name).matches()
        && (!ERROR_PAGE.matcher(name).matches() || Files.exists(path.resolveSibling("406.html")));
  }

  /**
   * Refuses what {@link #isNamedAsPage} refuses, and symbolic links that lead out of the folder or
   * to a dot file.
   */
  boolean isServed(Path path) throws IOException {
    if (!isNamedAsPage(path)) {
      return false;
    }
    Path real = path.toRealPath();
    return real.startsWith(folder)
        && !(File.separator + folder.relativize(real)).contains(File.separator + ".");
  }
}
