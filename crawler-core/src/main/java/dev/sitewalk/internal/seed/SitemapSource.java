package dev.sitewalk.internal.seed;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.TypedUrl;
import dev.sitewalk.text.Setting;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Where a sitemap is: in a file, or at a URL. */
public sealed interface SitemapSource {
  /** A sitemap on disk. */
  record Local(Path file) implements SitemapSource {
    /**
     * Finds the file that an index's entry stands for: beside the index, or in a folder below it.
     */
    public Optional<Local> part(PageUrl url) {
      List<String> segments = url.toHttpUrl().pathSegments();
      return IntStream.range(0, segments.size())
          .mapToObj(from -> String.join("/", segments.subList(from, segments.size())))
          .filter(
              name ->
                  name.matches("[^/\\\\:\\p{Cntrl}][^\\\\:\\p{Cntrl}]*") && !name.contains(".."))
          .map(file::resolveSibling)
          .filter(Files::isRegularFile)
          .findFirst()
          .map(Local::new);
    }

    @Override
    public String toString() {
      return file.toString();
    }
  }

  /** A sitemap on a server. */
  record Remote(PageUrl url) implements SitemapSource {
    @Override
    public String toString() {
      return url.toString();
    }
  }

  /**
   * Reads what a user typed. Without a scheme it is a file, unless there is none and it starts with
   * a host.
   */
  static SitemapSource of(String typed, Setting setting) {
    boolean url =
        typed.contains("://")
            || (typed.matches("(?i)(localhost|[\\w-]+(\\.[\\w-]+)+)(:\\d+)?/.*")
                && !new File(typed.substring(0, typed.indexOf('/'))).exists());
    return url ? new Remote(TypedUrl.parse(typed, setting).url()) : new Local(Path.of(typed));
  }
}
