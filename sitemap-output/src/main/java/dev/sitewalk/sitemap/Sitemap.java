package dev.sitewalk.sitemap;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** One sitemap in one format, on its way into staged files. */
interface Sitemap {
  FileFamily family();

  /** A group that is not empty asks for a file of its own, where the format has an index. */
  void add(SitemapEntry entry, String group) throws IOException;

  /**
   * Ends the files. Returns each one's draft by its published path, ordered so that a file comes
   * after those it names.
   */
  Map<Path, Path> finish(String servedFrom) throws IOException;
}
