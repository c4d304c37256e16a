package dev.sitewalk.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * Hidden files beside the published ones, so that publishing is a rename within one file system.
 * Nothing that a reader can see changes until every file is whole and on disk.
 */
public final class Staging implements Closeable {
  /**
   * A process's id, a serial number, and a hash of the name of the file that the drafts are for.
   */
  private static final Pattern NAME =
      Pattern.compile("\\.sitewalk-(\\d{1,18})-(\\d{1,18})-([\\da-f]{8})\\.tmp");

  /** Processes on two machines, or in two containers, can have one id and share a folder. */
  private static final long FIRST_SERIAL = ThreadLocalRandom.current().nextLong(1L << 50);

  private static final AtomicLong SERIAL = new AtomicLong(FIRST_SERIAL);

  private final Path folder;
  private final String owner;
  private final List<Path> files = new ArrayList<>();
  private final List<OutputStream> streams = new ArrayList<>();

  /** Starts staging for a file and any that go with it, creating its folder if need be. */
  public Staging(Path file) throws IOException {
    this.folder = requireNonNull(file.toAbsolutePath().getParent());
    this.owner = HexFormat.of().toHexDigits(String.valueOf(file.getFileName()).hashCode());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    removeDrafts(
        (process, serial) ->
            process == ProcessHandle.current().pid()
                ? serial < FIRST_SERIAL || serial > SERIAL.get()
                : ProcessHandle.of(process).isEmpty());
  }

  /** Removes every writer's drafts for the file, so that none of them can install one any more. */
  public void cancelOthers() throws IOException {
    removeDrafts((process, serial) -> true);
  }

  /** A staged file and the stream that fills it. */
  public record Draft(Path path, OutputStream out) {
    /** Adds text, in UTF-8. */
    public void write(String text) throws IOException {
      out.write(text.getBytes(UTF_8));
    }
  }

  /**
   * Finds out, without changing anything, whether a file could be staged and installed.
   *
   * @throws FileInTheWayException naming what is in the way, and why
   */
  public static void check(Path file) throws FileInTheWayException {
    Path nearest = requireNonNullElse(file.toAbsolutePath().getParent(), file);
    while (!Files.exists(nearest) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    FileInTheWayException.throwIf(!Files.isDirectory(nearest), nearest, "is a file, not a folder");
    FileInTheWayException.throwIf(!Files.isWritable(nearest), nearest, "is not writable");
    FileInTheWayException.throwIf(Files.isDirectory(file), file, "is a folder");
  }

  /** Starts a file. Whoever fills it closes its stream. */
  public Draft create(boolean gzip) throws IOException {
    Path path =
        folder.resolve(
            ".sitewalk-"
                + ProcessHandle.current().pid()
                + "-"
                + SERIAL.incrementAndGet()
                + "-"
                + owner
                + ".tmp");
    OutputStream file = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW);
    files.add(path);
    streams.add(file);
    return new Draft(
        path, new BufferedOutputStream(gzip ? new GZIPOutputStream(file, 1 << 14) : file, 1 << 16));
  }

  /** Stages a whole file. */
  public Path createWith(String text, boolean gzip) throws IOException {
    Draft draft = create(gzip);
    draft.write(text);
    draft.out().close();
    return draft.path();
  }

  /** Renames drafts to their targets in the map's order, once all of them are safely on disk. */
  public static void install(Map<Path, Path> draftsByTarget) throws IOException {
    for (Map.Entry<Path, Path> file : draftsByTarget.entrySet()) {
      try (FileChannel channel = FileChannel.open(file.getValue(), StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      PosixFileAttributeView posix =
          Files.getFileAttributeView(file.getValue(), PosixFileAttributeView.class);
      if (posix != null && Files.isRegularFile(file.getKey())) {
        posix.setPermissions(Files.getPosixFilePermissions(file.getKey()));
      }
    }
    for (Map.Entry<Path, Path> file : draftsByTarget.entrySet()) {
      Files.move(file.getValue(), file.getKey(), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Drafts for other files stay, since their writers may live on another machine. */
  private void removeDrafts(BiPredicate<Long, Long> unwanted) throws IOException {
    try (DirectoryStream<Path> hidden = Files.newDirectoryStream(folder, ".sitewalk-*.tmp")) {
      for (Path file : hidden) {
        Matcher name = NAME.matcher(file.getFileName().toString());
        if (name.matches()
            && name.group(3).equals(owner)
            && unwanted.test(Long.valueOf(name.group(1)), Long.valueOf(name.group(2)))) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (OutputStream stream : streams) {
      stream.close();
    }
    for (Path file : files) {
      Files.deleteIfExists(file);
    }
  }
}
