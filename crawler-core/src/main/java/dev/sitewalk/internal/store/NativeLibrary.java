package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.result.CrawlException;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Loads SQLite, which must be unpacked into a file first. That happens beside the state, since the
 * temp folder may be read-only or barred from running programs. The file is removed at once.
 */
public final class NativeLibrary {
  private static final String PROPERTY = "org.sqlite.tmpdir";
  private static final String LIBRARY_FOLDER = "org.sqlite.lib.path";
  private static final String PREFIX = ".sitewalk-sqlite-";

  /**
   * An older file was left by a kill, or by Windows, which cannot remove a library that is in use.
   */
  private static final Duration STALE = Duration.ofMinutes(1);

  private static boolean loaded;

  private NativeLibrary() {}

  /** Loads the driver's Java classes. The library itself has to wait until its folder is known. */
  public static void warmUp() {
    var unused = new SQLiteConfig();
  }

  /** With no folder for state, or one that is read-only, the temp folder has to do. */
  static synchronized void load(@Nullable Path stateFolder) {
    if (loaded) {
      return;
    }
    String chosen = System.getProperty(PROPERTY);
    Path folder =
        chosen != null
            ? Path.of(chosen)
            : stateFolder != null && Files.isWritable(stateFolder)
                ? stateFolder
                : Path.of(System.getProperty("java.io.tmpdir"));
    for (File old :
        requireNonNullElse(
            folder.toFile().listFiles((parent, name) -> name.startsWith(PREFIX)), new File[0])) {
      if (old.lastModified() < System.currentTimeMillis() - STALE.toMillis()) {
        FileUtils.deleteQuietly(old);
      }
    }
    try {
      unpackInto(Files.createTempDirectory(folder, PREFIX));
      loaded = true;
    } catch (Exception | UnsatisfiedLinkError e) {
      throw new CrawlException(
          CrawlException.Kind.FILE,
          "SQLite cannot be loaded from ",
          folder,
          ", which must be a folder that can be written and lets programs run. Name another with -D",
          PROPERTY,
          "=FOLDER in SITEWALK_OPTS.");
    } finally {
      if (chosen == null) {
        System.clearProperty(PROPERTY);
      } else {
        System.setProperty(PROPERTY, chosen);
      }
    }
  }

  /** The driver can unpack it too, but then compares the copy byte by byte, which takes 40 ms. */
  private static void unpackInto(Path folder) throws Exception {
    String name = LibraryLoaderUtil.getNativeLibName();
    System.setProperty(PROPERTY, folder.toString());
    boolean usesOwnCopy = System.getProperty(LIBRARY_FOLDER) == null;
    try (InputStream library =
        SQLiteJDBCLoader.class.getResourceAsStream(
            LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
      if (usesOwnCopy && library != null) {
        Files.copy(library, folder.resolve(name));
        System.setProperty(LIBRARY_FOLDER, folder.toString());
      }
      SQLiteJDBCLoader.initialize();
    } finally {
      if (usesOwnCopy) {
        System.clearProperty(LIBRARY_FOLDER);
      }
      FileUtils.deleteQuietly(folder.toFile());
    }
  }
}
