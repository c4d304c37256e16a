package dev.sitewalk.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.io.FileInTheWayException;
import dev.sitewalk.io.Staging;
import dev.sitewalk.result.CrawlException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;

/** A file that the user asked for: checked before the crawl, and replaced only by a whole one. */
public final class OutputFile {
  /** Fills the file. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private final Path file;

  public OutputFile(Path file) {
    this.file = file;
    try {
      Staging.check(file);
    } catch (FileInTheWayException e) {
      throw CrawlException.ofFile("write", file, e);
    }
  }

  public Path path() {
    return file;
  }

  /** Returns the file. */
  public Path write(Content content) {
    try (Staging staging = new Staging(file)) {
      Staging.Draft draft = staging.create(false);
      // This writer, unlike Files.newBufferedWriter, replaces half a surrogate pair instead of
      // failing on it.
      try (Writer out = new BufferedWriter(new OutputStreamWriter(draft.out(), UTF_8))) {
        content.writeTo(out);
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
      Staging.install(Map.of(file, draft.path()));
      return file;
    } catch (IOException e) {
      throw CrawlException.ofFile("write", file, e);
    }
  }
}
