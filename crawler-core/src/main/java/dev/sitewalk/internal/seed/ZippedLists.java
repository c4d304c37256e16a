package dev.sitewalk.internal.seed;

import dev.sitewalk.text.BomText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;

/** The text files in a zip archive, such as the tables of an export from Search Console. */
final class ZippedLists {
  private static final int MAX_MEBIBYTES = 100;
  private static final byte[] MAGIC = {'P', 'K', 3, 4};

  /** macOS adds a hidden twin of each file. */
  private static final Pattern TEXT = Pattern.compile("(?is)(?!(.*/)?\\.).*\\.(csv|tsv|txt)");

  private ZippedLists() {}

  /** Reads one file, and returns whether it was a list of URLs. */
  interface ListReader {
    boolean read(String name, BufferedReader text) throws IOException;
  }

  /** The stream must support {@code mark}, and is left where it was. */
  static boolean isZip(InputStream in) throws IOException {
    in.mark(MAGIC.length);
    boolean zip = Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
    in.reset();
    return zip;
  }

  static void read(InputStream in, ListReader reader) throws IOException {
    // Names that are not marked as UTF-8 may be in any charset, and only their endings matter.
    ZipInputStream zip = new ZipInputStream(in, StandardCharsets.ISO_8859_1);
    InputStream unpacked = Unpacked.bounded(MAX_MEBIBYTES, zip);
    boolean any = false;
    for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
      if (TEXT.matcher(entry.getName()).matches()) {
        any |= reader.read(entry.getName(), BomText.reader(CloseShieldInputStream.wrap(unpacked)));
      }
      // What is passed over counts toward the limit too.
      IOUtils.consume(unpacked);
    }
    if (!any) {
      throw new IOException(
          "it is a zip archive or a workbook, and holds no CSV file of URLs; export it as CSV");
    }
  }
}
