package dev.sitewalk.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.result.CrawlException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** A file that the user asked for: checked before the crawl, and replaced only by a whole one. */
public final class OutputFile {
  /** Fills the file. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private final Path file;

  public OutputFile(Path file) {
    this.file = file;
    Path nearest = requireNonNullElse(file.toAbsolutePath().getParent(), file);
    while (!Files.exists(nearest) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    String fault =
        Files.isDirectory(file)
            ? "it is a folder"
            : !Files.isDirectory(nearest)
                ? nearest + " is a file, not a folder"
                : !Files.isWritable(nearest) ? nearest + " is not writable" : null;
    if (fault != null) {
      throw new CrawlException("Cannot write " + file + ": " + fault + ".");
    }
  }

  public Path path() {
    return file;
  }

  public void write(Content content) {
    Path draft = file.toAbsolutePath().resolveSibling("." + file.getFileName() + ".sitewalk.tmp");
    try {
      Path folder = requireNonNull(draft.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.deleteIfExists(draft);
      // This writer, unlike Files.newBufferedWriter, replaces half a surrogate pair instead of
      // failing on it.
      try (Writer out =
          new BufferedWriter(
              new OutputStreamWriter(
                  Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW), UTF_8),
              1 << 16)) {
        content.writeTo(out);
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw CrawlException.ofFile("write", file, e);
    } finally {
      draft.toFile().delete();
    }
  }
}
