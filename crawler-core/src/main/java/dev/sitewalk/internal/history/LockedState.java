package dev.sitewalk.internal.history;

import dev.sitewalk.internal.store.NoteFiles;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.store.StateFile;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Message;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A site's state, held for writing: locked, upgraded if it is old, and set aside first if the run
 * is to start afresh.
 */
public final class LockedState implements AutoCloseable {
  private final StateFile file;
  private final SiteState state;
  private final @Nullable Backup backup;
  private final boolean created;
  private @Nullable Runnable undo;

  private record Backup(Path file, boolean sound) {}

  private LockedState(StateFile file, @Nullable Backup backup) {
    this.file = file;
    this.backup = backup;
    this.created = !Files.exists(file.path());
    this.state = SiteState.write(file);
    sweep();
  }

  /**
   * Returns the folder for a run's large bodies. It is removed on closing, or after a kill on
   * opening.
   */
  public Path spool() {
    return Path.of(file.path() + ".tmp");
  }

  private void sweep() {
    FileUtils.deleteQuietly(spool().toFile());
  }

  public static LockedState open(Path database) {
    return open(database, false, notice -> {});
  }

  public static LockedState open(Path database, boolean fresh, Consumer<Message> notices) {
    StateFile file = StateFile.lock(database);
    LockedState locked = null;
    try {
      Backup backup = fresh && Files.exists(database) ? setAside(file) : null;
      if (backup != null) {
        notices.accept(Message.of("The earlier state is set aside as ", backup.file(), "."));
      }
      locked = new LockedState(file, backup);
      Format1Upgrade.apply(locked.state, new NoteFiles(database));
      return locked;
    } catch (RuntimeException | Error e) {
      if (locked != null) {
        locked.state.close();
      }
      file.close();
      throw e;
    }
  }

  public Path path() {
    return file.path();
  }

  public SiteState state() {
    return state;
  }

  /** After a run that could not even start: asks that closing leaves the folder as it was found. */
  public void undoStart() {
    undo = backup != null ? () -> file.replaceWith(backup.file()) : created ? file::delete : null;
  }

  /**
   * After a run that failed or was refused: asks that closing brings back sound state that was set
   * aside for it.
   */
  public void undoFreshStart() {
    undo = backup != null && backup.sound() ? () -> file.replaceWith(backup.file()) : null;
  }

  /** Withdraws a request to undo. */
  public void keep() {
    undo = null;
  }

  @Override
  public void close() {
    try (file) {
      sweep();
      state.close();
      if (undo != null) {
        undo.run();
      }
    }
  }

  /**
   * Every unreadable state is kept. A sound one replaces the backup before it, unless it is only a
   * fragment of that.
   */
  private static Backup setAside(StateFile file) {
    long size;
    try (SiteState current = SiteState.write(file)) {
      size = sizeOf(current);
    } catch (CrawlException e) {
      if (e.kind() != CrawlException.Kind.STATE_UNREADABLE) {
        throw e;
      }
      return move(
          file,
          Stream.iterate(1, number -> number + 1)
              .map(number -> Path.of(file.path() + ".unreadable-" + number))
              .filter(Files::notExists)
              .findFirst()
              .orElseThrow(),
          false);
    }
    Path previous = Path.of(file.path() + ".previous");
    return move(
        file, 2 * size < sizeOf(previous) ? Path.of(previous + "-partial") : previous, true);
  }

  private static Backup move(StateFile file, Path target, boolean sound) {
    file.moveTo(target);
    return new Backup(target, sound);
  }

  private static long sizeOf(Path backup) {
    if (!Files.exists(backup)) {
      return 0;
    }
    try (SiteState state = SiteState.read(backup)) {
      return sizeOf(state);
    } catch (CrawlException unreadable) {
      return 0;
    }
  }

  /** State in which no run took effect has nothing to lose. */
  private static long sizeOf(SiteState state) {
    return state.format1() != null || new RunLog(state).accepted() != 0 ? state.urlCount() : 0;
  }
}
