package dev.sitewalk.sitemap;

import dev.sitewalk.io.Staging;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One URL a line. The format has no index, so further parts simply follow the main file. */
final class TextSitemap implements Sitemap {
  private final FileFamily family;
  private final Parts parts;

  TextSitemap(Staging staging, SitemapOptions options, TextParts own) {
    this.family = new FileFamily(options, "", Format.TXT, own::contains);
    this.parts = new Parts(staging, family.gzip(), options.maxUrlsPerFile(), "", "");
  }

  @Override
  public FileFamily family() {
    return family;
  }

  @Override
  public void add(SitemapEntry entry, String group) throws IOException {
    parts.add(entry.loc() + "\n");
  }

  @Override
  public Map<Path, Path> finish(String servedFrom) throws IOException {
    List<Path> drafts = parts.finish();
    List<Path> names = family.parts(drafts.size() - 1, 2);
    Map<Path, Path> files = new LinkedHashMap<>();
    for (int i = 1; i < drafts.size(); i++) {
      files.put(names.get(i - 1), drafts.get(i));
    }
    files.put(family.main(), drafts.get(0));
    return files;
  }
}
