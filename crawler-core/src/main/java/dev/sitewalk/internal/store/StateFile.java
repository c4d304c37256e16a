package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.CrawlException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One site's database file in the state folder, locked against other runs. */
final class StateFile implements AutoCloseable {
  private static final List<String> SIDE_FILES = List.of("-wal", "-shm", "");
  private static final Pattern OURS = Pattern.compile(".*-[0-9a-f]{8}\\.(db.*|lock|schedule)");

  /**
   * Closing any channel to a file drops the whole process's lock on it, so a second is never
   * opened.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path database;
  private final Path lockFile;
  private final FileChannel lock;
  private @Nullable Path setAside;
  private boolean created;

  private StateFile(Path database, Path lockFile, FileChannel lock) {
    this.database = database;
    this.lockFile = lockFile;
    this.lock = lock;
  }

  /** Names a site's database. Scheme, {@code www.} and index file make no other site. */
  static Path pathFor(Path folder, PageUrl start, String prefix) {
    String host = Site.withoutWww(start.authority());
    String path = start.path().matches(".*\\.[a-zA-Z]\\w*") ? start.directory() : start.path();
    int hash = (host + path.replaceFirst("/$", "")).hashCode();
    String name = prefix + host.replaceAll("[^\\w.-]", "_");
    return folder.resolve(
        name.substring(0, Math.min(100, name.length()))
            + "-"
            + HexFormat.of().toHexDigits(hash)
            + ".db");
  }

  static StateFile lock(Path database) throws IOException {
    makePrivate(requireNonNull(database.toAbsolutePath().getParent()));
    Path lockFile =
        database
            .toAbsolutePath()
            .getParent()
            .toRealPath()
            .resolve(database.getFileName().toString().replaceFirst("\\.db$", ".lock"));
    if (HELD.add(lockFile)) {
      FileChannel channel = null;
      boolean locked = false;
      try {
        createPrivate(lockFile);
        channel = FileChannel.open(lockFile, StandardOpenOption.WRITE);
        locked = channel.tryLock() != null;
        if (locked) {
          return new StateFile(database, lockFile, channel);
        }
      } finally {
        if (!locked) {
          HELD.remove(lockFile);
          if (channel != null) {
            channel.close();
          }
        }
      }
    }
    throw new CrawlException(
        "sitewalk is already running on this site, with its state in "
            + database
            + ". Wait for that run to end, or use another --state.");
  }

  Database open() throws IOException {
    created = createPrivate(database);
    return Database.openForWriting(database);
  }

  /**
   * Moves the state out of the way. Only the latest sound one is kept, but every unreadable one is.
   */
  @Nullable Path setAside() throws IOException {
    if (!Files.exists(database)) {
      return null;
    }
    Path target = sibling(database, ".previous");
    try {
      Database.openForWriting(database).close();
    } catch (CrawlException unreadable) {
      int number = 1;
      do {
        target = sibling(database, ".unreadable-" + number++);
      } while (Files.exists(target));
    }
    move(database, target);
    setAside = target;
    return target;
  }

  /** Puts the folder back as it was, after a run that could not even start. */
  void undo() throws IOException {
    if (setAside != null) {
      move(setAside, database);
    } else if (created) {
      Files.delete(database);
      Files.deleteIfExists(lockFile);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
    HELD.remove(lockFile);
  }

  private static void move(Path from, Path to) throws IOException {
    for (String suffix : SIDE_FILES) {
      Files.deleteIfExists(sibling(to, suffix));
      if (Files.exists(sibling(from, suffix))) {
        Files.move(sibling(from, suffix), sibling(to, suffix));
      }
    }
  }

  private static Path sibling(Path file, String suffix) {
    return file.resolveSibling(file.getFileName() + suffix);
  }

  /**
   * A folder that holds anything else, such as a project's, keeps its permissions; our files are
   * private anyway.
   */
  private static void makePrivate(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    try (Stream<Path> files = Files.list(folder)) {
      if (files.allMatch(file -> OURS.matcher(file.getFileName().toString()).matches())) {
        restrict(folder, "rwx------");
      }
    }
  }

  private static boolean createPrivate(Path file) throws IOException {
    if (Files.exists(file)) {
      return false;
    }
    Files.newOutputStream(file, StandardOpenOption.CREATE).close();
    restrict(file, "rw-------");
    return true;
  }

  private static void restrict(Path path, String permissions) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    try {
      if (posix != null) {
        posix.setPermissions(PosixFilePermissions.fromString(permissions));
      }
    } catch (FileSystemException notOurs) {
      // A mounted volume may belong to someone else, who then decides who reads it.
    }
  }
}
