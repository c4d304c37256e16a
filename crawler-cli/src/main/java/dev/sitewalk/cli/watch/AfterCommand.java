package dev.sitewalk.cli.watch;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.SiteNotes;
import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Summary;
import dev.sitewalk.sitemap.Publication;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/**
 * {@code --after}: a shell command that runs until it has succeeded once for the files as they are.
 *
 * @param inCluster whether other machines run it too. Then it counts only what any of them ran it
 *     for last, whatever this machine's own files were before.
 */
public record AfterCommand(ShellCommand command, boolean inCluster) {
  /**
   * On one machine it has a stamp for each of the last sets of files, since a site may have several
   * sitemaps.
   */
  private static final String NOTE = "after";

  private static final int STAMPS_KEPT = 32;

  /** Returns false if the command ran and failed. */
  public boolean runIfDue(
      SiteNotes notes, Publication publication, Summary summary, Terminal terminal)
      throws InterruptedException {
    String stamp = stamp(publication);
    if ((inCluster || !publication.changed()) && notes.get(NOTE).lines().anyMatch(stamp::equals)) {
      return true;
    }
    if (inCluster) {
      // A command that fails may have replaced the files all the same.
      notes.put(NOTE, "");
    }
    String failure =
        command.run(
            Map.of(
                "SITEWALK_SITEMAP",
                publication.files().get(0).toAbsolutePath().toString(),
                "SITEWALK_LISTED",
                String.valueOf(summary.listed()),
                "SITEWALK_ADDED",
                String.valueOf(summary.added()),
                "SITEWALK_CHANGED",
                String.valueOf(summary.changed()),
                "SITEWALK_REMOVED",
                String.valueOf(summary.removed())),
            terminal);
    if (failure == null) {
      notes.put(
          NOTE,
          Stream.concat(Stream.of(stamp), notes.get(NOTE).lines())
              .limit(STAMPS_KEPT)
              .collect(joining("\n")));
    } else {
      terminal.say("The --after command " + failure + "; it will run again after the next crawl.");
    }
    return failure == null;
  }

  private String stamp(Publication publication) {
    try {
      return inCluster
          ? publication.checksum()
          : String.valueOf(
              publication.files().stream()
                  .map(Path::toFile)
                  .map(file -> file.getName() + " " + file.length() + " " + file.lastModified())
                  .toList()
                  .hashCode());
    } catch (IOException e) {
      throw CrawlException.ofFile("read", publication.files().get(0), e);
    }
  }
}
