package dev.sitewalk.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.text.Words;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Base64;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A list's CSV file: at an address, or carried in the page.
 *
 * @param gzip its bytes, compressed and in base 64
 * @param first how many rows it has, if those are not all
 */
public record Download(
    String file, @Nullable String href, @Nullable String gzip, @Nullable String first) {
  private static final int MAX_ROWS = 100_000;

  /** Names a file after its site, so that the files of several sites can lie side by side. */
  public static String fileName(String site, String file) {
    return Words.cut(site.replaceFirst("^https?://", ""), 80)
            .replaceAll("[^\\w.]+", "-")
            .replaceFirst("-?$", "-")
        + file;
  }

  public static Download at(String file, String href) {
    return new Download(file, href, null, null);
  }

  static Download carried(String file, Table table) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    boolean whole;
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(new GZIPOutputStream(Base64.getEncoder().wrap(text)), UTF_8))) {
      whole = table.writeCsv(out, MAX_ROWS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Download(file, null, text.toString(UTF_8), whole ? null : Words.number(MAX_ROWS));
  }
}
