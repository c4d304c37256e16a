package dev.sitewalk.internal.deliver;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.seed.SitemapReader;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.sitemap.SitemapWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.output.ThresholdingOutputStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Downloads the sitemap files at a destination into a temporary folder, so that the checks for a
 * local folder, such as the shrink guard, can run on them.
 */
final class RemoteCopy implements AutoCloseable {
  /** Twice what the protocol allows, as for any sitemap that is read. */
  private static final int MAX_BYTES = 100 << 20;

  private static final String PLAIN_NAME = "[^/\\\\:\\p{Cntrl}]";

  private final RemoteFolder remote;
  private final SitemapOptions options;

  RemoteCopy(RemoteFolder remote, SitemapOptions target) throws IOException {
    this.remote = remote;
    this.options = target.withFolder(Files.createTempDirectory("sitewalk-"));
  }

  /** Returns the sitemap's options, with the copy as its folder. */
  SitemapOptions options() {
    return options;
  }

  Path fileOf(String name) {
    return options.folder().resolve(name);
  }

  /** Returns the main files that are there, in the sitemap's formats. */
  Stream<Path> mainFiles() {
    return options.formats().stream()
        .flatMap(
            format ->
                Stream.of("", ".gz").map(packed -> fileOf(options.name() + "." + format + packed)))
        .filter(Files::exists);
  }

  /**
   * Downloads the files that are named like the sitemap's, such as sitemap.xml and
   * sitemap-2.xml.gz, and the parts that another program's index names.
   */
  void download(List<String> names) throws IOException {
    String formats =
        Stream.concat(Stream.of(Format.XML), options.formats().stream())
            .map(Format::toString)
            .collect(joining("|"));
    Pattern family =
        Pattern.compile(
            Pattern.quote(options.name()) + "(-" + PLAIN_NAME + "+)?\\.(" + formats + ")(\\.gz)?");
    for (String name : names.stream().filter(family.asMatchPredicate()).toList()) {
      fetch(name);
    }
    Set<String> parts = new HashSet<>();
    for (Path main : mainFiles().filter(file -> !SitemapWriter.isSigned(file)).toList()) {
      addParts(main, parts);
    }
    for (String name : parts.isEmpty() ? List.<String>of() : remote.list("")) {
      if (parts.contains(name)
          && name.matches("(?!\\.)" + PLAIN_NAME + "+")
          && !Files.exists(fileOf(name))) {
        fetch(name);
      }
    }
  }

  private static void addParts(Path index, Set<String> names) {
    try {
      SitemapReader.read(
          Files.newInputStream(index),
          page -> {},
          part -> names.add(StringUtils.substringAfterLast(part, '/')));
    } catch (IOException unreadable) {
      // The shrink guard goes by what can be read of it.
    }
  }

  private void fetch(String name) throws IOException {
    try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(fileOf(name)))) {
      remote.download(
          name,
          new ThresholdingOutputStream(
              MAX_BYTES,
              tooLarge -> {
                throw new IOException(name + " there is over 100 MiB");
              },
              stream -> file));
    }
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(options.folder().toFile());
  }
}
