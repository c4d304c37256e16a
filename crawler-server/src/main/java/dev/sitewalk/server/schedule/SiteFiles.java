package dev.sitewalk.server.schedule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.io.Staging;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.site.AddedSites;
import dev.sitewalk.server.site.Json;
import dev.sitewalk.server.site.Log;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteSettings;
import dev.sitewalk.server.site.SiteStatus;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one machine keeps of its sites between starts: those added in the browser, and each one's
 * status.
 */
public final class SiteFiles {
  private static final String STATUS = "status";

  private final @Nullable AddedSites added;
  private final Log log;

  /** With no {@code added}, there is no browser. */
  public SiteFiles(@Nullable AddedSites added, Log log) {
    this.added = added;
    this.log = log;
  }

  /** A file that cannot be read is told of, and left as it is. */
  public List<Site> load() {
    List<Site> sites = new ArrayList<>();
    File[] files =
        added == null
            ? null
            : folder().toFile().listFiles((parent, name) -> name.endsWith(".json"));
    for (File file : Stream.of(requireNonNullElse(files, new File[0])).sorted().toList()) {
      try {
        sites.add(
            requireNonNull(added)
                .toSite(
                    Json.readStored(Files.readString(file.toPath()), SiteSettings.class), false));
      } catch (IOException | UncheckedIOException | InvalidSettingException e) {
        log.say(
            "The site in "
                + file
                + " is passed over, since the file cannot be read as its settings.");
      }
    }
    return sites;
  }

  void save(Site site) {
    Path file = file(site);
    // Writing a note first makes the state's folder, and makes it private to its owner.
    save(site, status(site));
    try (Staging staging = new Staging(file)) {
      keepPrivate(folder(), "rwx------");
      Staging.install(
          Map.of(file, staging.createWith(Json.write(requireNonNull(site.settings())), false)));
      keepPrivate(file, "rw-------");
    } catch (IOException e) {
      throw CrawlException.ofFile("write", file, e);
    }
  }

  /**
   * Settings hold passwords. Where there are no such permissions, the user's own folders are
   * private.
   */
  private static void keepPrivate(Path path, String permissions) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    if (posix != null) {
      posix.setPermissions(PosixFilePermissions.fromString(permissions));
    }
  }

  public void delete(Site site) {
    try {
      Files.deleteIfExists(file(site));
    } catch (IOException e) {
      throw CrawlException.ofFile("remove", file(site), e);
    }
  }

  /** A status that cannot be read is made anew by the next round. */
  SiteStatus status(Site site) {
    try {
      return Json.readStored(site.note(STATUS), SiteStatus.class);
    } catch (UncheckedIOException none) {
      return SiteStatus.NEW;
    }
  }

  void save(Site site, SiteStatus status) {
    try {
      site.putNote(STATUS, Json.write(status));
    } catch (CrawlException e) {
      log.say(site, log.describe(e));
    }
  }

  private Path folder() {
    return requireNonNull(added).state().resolve("sites");
  }

  private Path file(Site site) {
    return folder().resolve(site.id() + ".json");
  }
}
