package dev.sitewalk.internal.publish;

import dev.sitewalk.internal.seed.SitemapReader;
import dev.sitewalk.internal.seed.SitemapSource;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.SitemapWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jsoup.Jsoup;

/** The URLs of a sitemap in one format that is about to be replaced, whoever wrote it. */
final class OldSitemap {
  private final Format format;
  private final List<String> kept;
  private final Consumer<PageUrl> action;
  private final Set<Path> read = new HashSet<>();
  private int missingParts;

  /** {@code kept} are other sitemaps that the new index names too, and so are not replaced. */
  OldSitemap(Format format, List<String> kept, Consumer<PageUrl> action) {
    this.kept = kept;
    this.format = format;
    this.action = action;
  }

  /**
   * Reads a file, and the parts that it names. What cannot be read of it holds nothing to protect.
   */
  void read(Path file) {
    if (!read.add(file.toAbsolutePath().normalize())) {
      return;
    }
    List<String> parts = new ArrayList<>();
    Consumer<String> page =
        text -> {
          PageUrl url = PageUrl.parse(text);
          if (url != null && !SitemapReader.isSitemap(text)) {
            action.accept(url);
          } else if (url != null && !url.path().endsWith("/" + file.getFileName())) {
            parts.add(text);
          }
        };
    try {
      if (format == Format.HTML) {
        Jsoup.parse(file).select("main a").eachAttr("href").forEach(page);
      } else {
        SitemapReader.read(Files.newInputStream(file), page, parts::add);
      }
    } catch (IOException unreadable) {
      // The entries before the fault have been counted.
    }
    // Our own index may name others' sitemaps, and the caller knows which files are its parts.
    parts.removeIf(SitemapWriter.isSigned(file) ? part -> true : kept::contains);
    for (String part : parts) {
      // A part that differs from its index by a query alone is made by a program, and is no file.
      Optional.ofNullable(PageUrl.parse(part))
          .flatMap(new SitemapSource.Local(file)::part)
          .map(SitemapSource.Local::file)
          .filter(found -> !found.equals(file))
          .ifPresentOrElse(this::read, () -> missingParts++);
    }
  }

  /** Returns how many parts an index names that are not beside it. */
  int missingParts() {
    return missingParts;
  }
}
