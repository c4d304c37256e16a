package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One site's database file in the state folder, locked against other runs. */
public final class StateFile implements AutoCloseable {
  private static final List<String> SIDE_FILES = List.of("-wal", "-shm", "");

  /**
   * Closing any channel to a file drops the whole process's lock on it, so a second is never
   * opened.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path database;
  private final Path lockFile;
  private final FileChannel lock;

  private StateFile(Path database, Path lockFile, FileChannel lock) {
    this.database = database;
    this.lockFile = lockFile;
    this.lock = lock;
  }

  /** Takes the lock, making the folder if need be. */
  public static StateFile lock(Path database) {
    try {
      Path folder = requireNonNull(database.toAbsolutePath().getParent());
      PrivateFiles.createFolder(folder);
      Path lockFile = withExtension(folder.toRealPath().resolve(database.getFileName()), "lock");
      FileChannel channel = tryLock(lockFile);
      if (channel == null) {
        throw new CrawlException(
            CrawlException.Kind.STATE_LOCKED,
            "sitewalk is already running on this site, with its state in ",
            database,
            ". Wait for that run to end, or use another ",
            Setting.STATE,
            ".");
      }
      return new StateFile(database, lockFile, channel);
    } catch (IOException e) {
      throw failure(database, e);
    }
  }

  private static @Nullable FileChannel tryLock(Path lockFile) throws IOException {
    if (!HELD.add(lockFile)) {
      return null;
    }
    FileChannel channel = null;
    boolean locked = false;
    try {
      PrivateFiles.create(lockFile);
      channel = FileChannel.open(lockFile, StandardOpenOption.WRITE);
      locked = channel.tryLock() != null;
      return locked ? channel : null;
    } finally {
      if (!locked) {
        HELD.remove(lockFile);
        if (channel != null) {
          channel.close();
        }
      }
    }
  }

  public Path path() {
    return database;
  }

  Database open() {
    try {
      PrivateFiles.create(database);
    } catch (IOException e) {
      throw failure(database, e);
    }
    return Database.openForWriting(database);
  }

  /**
   * Gives a sound database another name in one step, so that a kill leaves it whole under one or
   * the other.
   */
  public void rename(Path target) {
    try (Database db = open()) {
      db.checkpoint();
    }
    moveTo(target);
  }

  /** Moves the closed database, replacing what is there. */
  public void moveTo(Path target) {
    move(database, target);
  }

  /** Replaces the closed database with another. */
  public void replaceWith(Path source) {
    move(source, database);
  }

  /** Removes the closed database and its lock file. */
  public void delete() {
    try {
      Files.deleteIfExists(database);
      Files.deleteIfExists(lockFile);
    } catch (IOException e) {
      throw failure(database, e);
    }
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw failure(database, e);
    } finally {
      HELD.remove(lockFile);
    }
  }

  static Path withExtension(Path database, String extension) {
    return database.resolveSibling(
        database.getFileName().toString().replaceFirst("db$", "") + extension);
  }

  private void move(Path from, Path to) {
    try {
      for (String suffix : SIDE_FILES) {
        Files.deleteIfExists(Path.of(to + suffix));
        if (Files.exists(Path.of(from + suffix))) {
          Files.move(Path.of(from + suffix), Path.of(to + suffix));
        }
      }
    } catch (IOException e) {
      throw failure(database, e);
    }
  }

  private static CrawlException failure(Path database, IOException cause) {
    return new CrawlException(
            CrawlException.Kind.STATE_UNWRITABLE,
            CrawlException.ofFile(
                    "keep state in", requireNonNullElse(database.getParent(), database), cause)
                .message(),
            " Choose another folder with ",
            Setting.STATE,
            ".")
        .causedBy(cause);
  }
}
