package dev.sitewalk.sitemap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells which parts of a text sitemap are ours. The format has no room for a signature, so a part
 * is ours if the caller says so, or if it can only be the overflow of the file before it.
 */
final class TextParts {
  private final SitemapOptions options;
  private final Set<Path> own = new HashSet<>();

  TextParts(SitemapOptions options, Collection<Path> writtenEarlier) {
    this.options = options;
    writtenEarlier.forEach(file -> own.add(file.getFileName()));
    addOverflow(".txt");
    addOverflow(".txt.gz");
  }

  boolean contains(Path file) {
    return own.contains(file.getFileName());
  }

  private void addOverflow(String extension) {
    Path part = part(2, extension);
    if (!Files.exists(part)) {
      return;
    }
    List<String> before = lines(options.folder().resolve(options.name() + extension));
    for (int number = 3; isFull(before) && Files.exists(part); part = part(number++, extension)) {
      List<String> lines = lines(part);
      if (continues(before, lines)) {
        own.add(part.getFileName());
        before = lines;
      }
    }
  }

  private boolean isFull(List<String> lines) {
    long bytes = lines.stream().mapToLong(line -> line.length() + 1L).sum();
    return lines.size() == options.maxUrlsPerFile()
        || bytes + SitemapEntry.MAX_URL_LENGTH >= SitemapOptions.MAX_BYTES;
  }

  private boolean continues(List<String> before, List<String> lines) {
    String root = Locations.rootOf(before.get(0));
    Set<String> listed = new HashSet<>(before);
    return !lines.isEmpty()
        && lines.size() <= options.maxUrlsPerFile()
        && lines.stream().allMatch(line -> line.startsWith(root) && listed.add(line));
  }

  private Path part(int number, String extension) {
    return options.folder().resolve(options.name() + "-part-" + number + extension);
  }

  private List<String> lines(Path file) {
    try (BufferedReader text =
        new BufferedReader(new InputStreamReader(FileFamily.open(file), UTF_8))) {
      return text.lines().limit(options.maxUrlsPerFile() + 1L).toList();
    } catch (IOException | UncheckedIOException unreadable) {
      return List.of();
    }
  }
}
