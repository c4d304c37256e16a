package dev.sitewalk.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.result.CrawlException;
import dev.sitewalk.server.site.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** This machine's copy of a site's state. A note says which edition in the database it began as. */
record LocalCopy(Site site, Postgres.Transactions db) {
  static final String SITEMAP = "sitemap/";

  private static final String STATE = "state/";
  private static final String NOTE = "edition";
  private static final int TRIES = 3;

  /** A copy that has gone on from the latest edition, as after a stop, is as good or better. */
  boolean isCurrent() {
    String edition =
        db
            .run(
                sql ->
                    sql.list(
                        "SELECT coalesce(edition, '') FROM sitewalk_site WHERE id = ?",
                        row -> row.getString(1),
                        site.id()))
            .stream()
            .findFirst()
            .orElse("");
    return edition.isEmpty() || (edition.equals(site.note(NOTE)) && Files.exists(site.stateFile()));
  }

  /** Replaces it with the database's. State from before the cluster is set aside, not deleted. */
  void receive() {
    FileStore store = new FileStore(site.id(), db);
    Path folder = Path.of(site.stateFile() + ".receiving");
    try {
      for (int tries = 0; tries < TRIES; tries++) {
        copyInto(folder, true);
        Map<String, List<String>> lists = store.lists(STATE);
        try {
          patch(store, folder, lists);
        } catch (FileStore.Superseded e) {
          continue;
        }
        site.job().crawler().replaceStateWith(folder, site.note(NOTE).isEmpty());
        site.putNote(NOTE, editionOf(lists));
        return;
      }
      throw store.damaged();
    } catch (IOException e) {
      throw CrawlException.ofFile("receive the state in", folder, e);
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  /**
   * Sends it, and any files of the sitemap, if the claim still holds. Throws as {@link
   * Claim#require} does.
   */
  void send(Claim claim, List<Path> sitemap) {
    FileStore store = new FileStore(site.id(), db);
    Path folder = Path.of(site.stateFile() + ".sending");
    try {
      copyInto(folder, false);
      Map<String, Path> files = new HashMap<>();
      filesIn(folder).stream()
          .filter(file -> !file.endsWith(NOTE))
          .forEach(file -> files.put(STATE + file.getFileName(), file));
      sitemap.forEach(file -> files.put(SITEMAP + file.getFileName(), file));
      Map<String, List<String>> lists = store.upload(files);
      String edition = editionOf(lists);
      db.run(
          sql -> {
            claim.require(sql);
            store.replace(sql, sitemap.isEmpty() ? List.of(STATE) : List.of(STATE, SITEMAP), lists);
            return sql.update(
                "UPDATE sitewalk_site SET edition = ? WHERE id = ?", edition, site.id());
          });
      site.putNote(NOTE, edition);
    } catch (IOException e) {
      throw CrawlException.ofFile("send the state from", folder, e);
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  /** A copy that is only to spare downloads may as well be empty. */
  private void copyInto(Path folder, boolean mayBeEmpty) throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
    try {
      site.job().crawler().copyStateTo(folder);
    } catch (CrawlException e) {
      if (!mayBeEmpty || e.kind() != CrawlException.Kind.STATE_UNREADABLE) {
        throw e;
      }
    }
  }

  private static void patch(FileStore store, Path folder, Map<String, List<String>> lists)
      throws IOException {
    for (Path file : filesIn(folder)) {
      if (!lists.containsKey(STATE + file.getFileName())) {
        Files.delete(file);
      }
    }
    for (Map.Entry<String, List<String>> file : lists.entrySet()) {
      if (!file.getKey().matches(STATE + "\\w[\\w.]*")) {
        throw store.damaged();
      }
      store.patch(folder.resolve(file.getKey().substring(STATE.length())), file.getValue());
    }
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  private static String editionOf(Map<String, List<String>> lists) {
    return FileStore.hash(
        lists.entrySet().stream()
            .filter(file -> file.getKey().startsWith(STATE))
            .toList()
            .toString()
            .getBytes(UTF_8));
  }
}
