package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.seed.SitemapReader;
import dev.sitewalk.internal.seed.SitemapSource;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.sitemap.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jsoup.Jsoup;

/** The URLs of a sitemap that is about to be replaced, whoever wrote it. */
final class OldSitemap {
  private OldSitemap() {}

  /** Reads the main file and the parts beside it. What cannot be read holds nothing to protect. */
  static void forEachUrl(Path main, Format format, Consumer<PageUrl> action) {
    Consumer<String> page = text -> Optional.ofNullable(PageUrl.parse(text)).ifPresent(action);
    List<String> parts = new ArrayList<>();
    read(main, format, page, parts::add);
    for (String part : parts) {
      Optional.ofNullable(PageUrl.parse(part))
          .flatMap(new SitemapSource.Local(main)::part)
          .ifPresent(found -> read(found.file(), format, page, nested -> {}));
    }
    for (int number = format == Format.TXT ? 2 : 1; format != Format.XML; number++) {
      Path part =
          main.resolveSibling(
              main.getFileName()
                  .toString()
                  .replace("." + format, "-part-" + number + "." + format));
      if (!Files.isRegularFile(part)) {
        break;
      }
      read(part, format, page, nested -> {});
    }
  }

  private static void read(
      Path file, Format format, Consumer<String> pages, Consumer<String> parts) {
    try {
      if (format == Format.HTML) {
        Jsoup.parse(file).select("main a").eachAttr("href").forEach(pages);
      } else {
        SitemapReader.read(Files.newInputStream(file), pages, parts);
      }
    } catch (IOException unreadable) {
      // The entries before the fault have been counted.
    }
  }
}
