package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.io.Staging;
import dev.sitewalk.result.CrawlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Short texts that are kept in files beside a site's database, and so need no lock. */
public record NoteFiles(Path database) {
  private static final int LINES_KEPT = 32;

  public static boolean isName(String name) {
    return name.matches("(?!db$|lock$)[a-z]{1,40}");
  }

  List<String> names() throws IOException {
    String stem = file("").getFileName().toString();
    try (Stream<Path> files = Files.list(requireNonNull(database.toAbsolutePath().getParent()))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(file -> file.startsWith(stem) && isName(file.substring(stem.length())))
          .map(file -> file.substring(stem.length()))
          .toList();
    }
  }

  /** Returns empty text if there is no such note, or it cannot be read. */
  public String get(String name) {
    try {
      return Files.readString(file(name)).strip();
    } catch (IOException none) {
      return "";
    }
  }

  public void put(String name, String text) {
    Path file = file(name);
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    try {
      PrivateFiles.createFolder(folder);
      try (Staging staging = new Staging(file)) {
        Path draft = staging.createWith(text + "\n", false);
        PrivateFiles.restrict(draft);
        Staging.install(Map.of(file, draft));
      }
    } catch (IOException e) {
      throw CrawlException.ofFile("write", file, e);
    }
  }

  /**
   * Returns one line of a note that has a line for each of several things; empty if there is none.
   */
  public String get(String name, String key) {
    String start = startOfLine(key);
    return get(name)
        .lines()
        .filter(line -> line.startsWith(start))
        .map(line -> line.substring(start.length()))
        .findFirst()
        .orElse("");
  }

  /** Replaces one such line. The latest few are kept. */
  public void put(String name, String key, String line) {
    String start = startOfLine(key);
    put(
        name,
        Stream.concat(
                Stream.of(start + line),
                get(name).lines().filter(other -> !other.startsWith(start)))
            .limit(LINES_KEPT)
            .collect(joining("\n")));
  }

  /** A key may be an address with a secret in it, so only its hash is written. */
  private static String startOfLine(String key) {
    return HexFormat.of().toHexDigits(Hashes.of(key)) + "=";
  }

  private Path file(String name) {
    return StateFile.withExtension(database, name);
  }
}
