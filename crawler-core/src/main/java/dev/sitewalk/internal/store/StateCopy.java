package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.result.CrawlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A site's state as plain files in a folder of their own: its database, and each note. */
public record StateCopy(Path database, Path folder) {
  private static final String DATABASE = "state.db";

  /** Copies what has been committed. A run may be writing meanwhile. */
  public void make() {
    try {
      PrivateFiles.createFolder(requireNonNull(database.toAbsolutePath().getParent()));
      PrivateFiles.createFolder(folder);
      if (Files.exists(database)) {
        PrivateFiles.create(folder.resolve(DATABASE));
        try (Database db = Database.openForReading(database)) {
          db.copyTo(folder.resolve(DATABASE));
        }
      }
      NoteFiles notes = new NoteFiles(database);
      for (String note : notes.names()) {
        Files.writeString(folder.resolve(note), notes.get(note));
      }
    } catch (IOException e) {
      throw CrawlException.ofFile("copy the state to", folder, e);
    }
  }

  /** Moves the copy into the state's place. With {@code keepOld}, what was there is set aside. */
  public void install(boolean keepOld) {
    try (StateFile file = StateFile.lock(database);
        Stream<Path> copied = Files.list(folder)) {
      NoteFiles notes = new NoteFiles(database);
      for (String note : notes.names()) {
        Files.delete(StateFile.withExtension(database, note));
      }
      if (keepOld && Files.exists(database)) {
        file.moveTo(Path.of(database + ".previous"));
      }
      file.replaceWith(folder.resolve(DATABASE));
      if (Files.exists(database)) {
        PrivateFiles.restrict(database);
      }
      for (Path note :
          copied.filter(each -> NoteFiles.isName(each.getFileName().toString())).toList()) {
        notes.put(note.getFileName().toString(), Files.readString(note));
      }
    } catch (IOException e) {
      throw CrawlException.ofFile("take the state from", folder, e);
    }
  }
}
