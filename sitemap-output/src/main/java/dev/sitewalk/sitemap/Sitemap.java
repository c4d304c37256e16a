package dev.sitewalk.sitemap;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** One sitemap in one format, on its way into staged files. */
interface Sitemap {
  FileFamily family();

  void add(SitemapEntry entry) throws IOException;

  /**
   * Ends the files. Returns each one's draft by its published path, ordered so that a file comes
   * after those it names.
   */
  Map<Path, Path> finish(String servedFrom) throws IOException;
}
