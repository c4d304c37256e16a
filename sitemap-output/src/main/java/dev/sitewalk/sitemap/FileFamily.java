package dev.sitewalk.sitemap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * The names of one sitemap's files in one format, and which files under such names are ours.
 *
 * <p>Ownership is read from the files themselves, so it survives lost state and a moved folder.
 */
final class FileFamily {
  static final String SIGNATURE = "<!-- Written by sitewalk -->";

  private static final int HEAD_BYTES = 128;
  private static final int MAX_LABEL = 60;

  private final Path folder;
  private final String name;
  private final Format format;
  private final boolean gzip;

  private final Predicate<Path> isOurs;

  FileFamily(SitemapOptions options, String nameSuffix, Format format) {
    this(options, nameSuffix, format, FileFamily::isSigned);
  }

  FileFamily(SitemapOptions options, String nameSuffix, Format format, Predicate<Path> isOurs) {
    this.isOurs = isOurs;
    this.folder = options.folder();
    this.name = options.name() + nameSuffix;
    this.format = format;
    this.gzip = options.gzip() && format != Format.HTML;
  }

  boolean gzip() {
    return gzip;
  }

  Path main() {
    return file(name);
  }

  /** Names this many parts, passing over names that someone else's files hold. */
  List<Path> parts(int count, int firstNumber) {
    List<Path> parts = new ArrayList<>();
    for (int number = firstNumber; parts.size() < count; number++) {
      Path part = file(name + "-part-" + number);
      if (!isForeign(part)) {
        parts.add(part);
      }
    }
    return parts;
  }

  /**
   * Returns the comment in a group's file. Its name alone could as well be that of another sitemap
   * of ours, which must be left alone.
   */
  String groupSignature() {
    return "<!-- In the index " + HexFormat.of().toHexDigits(name.hashCode()) + " -->";
  }

  /** Names a group's next file, passing over names that are taken or that other files hold. */
  Path groupFile(String group, Predicate<Path> taken) {
    String label =
        Normalizer.normalize(group, Normalizer.Form.NFC)
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{M}\\p{N}_]+", "-")
            .replaceAll("^-|-$|(?s)(?<=^.{" + MAX_LABEL + "}).*", "");
    boolean nameable =
        Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"))
            .newEncoder()
            .canEncode(label);
    String stem =
        name
            + "-"
            + (label.isEmpty() || !nameable || label.matches("part(-\\d+)?") ? "section" : label);
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> file(number == 1 ? stem : stem + "-" + number))
        .filter(
            file ->
                !taken.test(file)
                    && (!Files.exists(file, LinkOption.NOFOLLOW_LINKS) || isGroupFile(file)))
        .findFirst()
        .orElseThrow();
  }

  private boolean isGroupFile(Path file) {
    return format == Format.XML && startsWith(file, groupSignature());
  }

  /**
   * Lists the family's files that we wrote earlier, compressed or not, an index before its parts.
   */
  List<Path> existing() throws IOException {
    String ending = "\\." + format + "(\\.gz)?";
    Predicate<String> plain =
        Pattern.compile(Pattern.quote(name) + "(-part-\\d+)?" + ending).asMatchPredicate();
    try (Stream<Path> files = Files.list(folder.toAbsolutePath())) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(Pattern.compile(Pattern.quote(name) + "(-.+)?" + ending).asMatchPredicate())
          .sorted(Comparator.reverseOrder())
          .filter(
              file ->
                  plain.test(file)
                      ? !isForeign(folder.resolve(file))
                      : isGroupFile(folder.resolve(file)))
          .map(folder::resolve)
          .toList();
    }
  }

  boolean isForeign(Path file) {
    return Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isOurs.test(file);
  }

  static InputStream open(Path file) throws IOException {
    InputStream raw = Files.newInputStream(file);
    try {
      return file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw;
    } catch (IOException notGzip) {
      raw.close();
      throw notGzip;
    }
  }

  static boolean isSigned(Path file) {
    return startsWith(file, SIGNATURE);
  }

  private static boolean startsWith(Path file, String comment) {
    try (InputStream in = new BufferedInputStream(open(file))) {
      return startsWith(in, comment);
    } catch (IOException unreadable) {
      return false;
    }
  }

  static boolean startsWith(InputStream in, String comment) throws IOException {
    in.mark(HEAD_BYTES);
    String head = new String(in.readNBytes(HEAD_BYTES), UTF_8);
    in.reset();
    return head.contains(comment);
  }

  /** Returns a file's name as a relative URL. */
  static String href(Path file) {
    return URLEncoder.encode(file.getFileName().toString(), UTF_8).replace("+", "%20");
  }

  private Path file(String stem) {
    return folder.resolve(stem + "." + format + (gzip ? ".gz" : ""));
  }
}
