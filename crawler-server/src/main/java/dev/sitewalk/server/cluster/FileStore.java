package dev.sitewalk.server.cluster;

import dev.sitewalk.result.CrawlException;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import okio.Buffer;
import okio.BufferedSink;
import okio.ByteString;
import okio.GzipSink;
import okio.Okio;

/**
 * One site's files in the database, as compressed chunks that are named by their SHA-256. So any
 * size fits a small heap, every chunk is checked, and only those that differ travel.
 */
record FileStore(String site, Postgres.Transactions db) {
  private static final int CHUNK_BYTES = 1 << 20;

  /** A chunk is gone, since the files were replaced while they were being read. */
  static final class Superseded extends IOException {
    private static final long serialVersionUID = 1L;
  }

  /** Stores the chunks that are missing, and returns each file's list. No reader sees them yet. */
  Map<String, List<String>> upload(Map<String, Path> files) throws IOException {
    Set<String> stored =
        new HashSet<>(
            db.run(
                sql ->
                    sql.list(
                        "SELECT hash FROM sitewalk_chunk WHERE site = ?",
                        row -> row.getString(1),
                        site)));
    Map<String, List<String>> lists = new TreeMap<>();
    for (Map.Entry<String, Path> file : files.entrySet()) {
      List<String> hashes = new ArrayList<>();
      try (InputStream in = new FileInputStream(file.getValue().toFile())) {
        for (byte[] chunk = in.readNBytes(CHUNK_BYTES);
            chunk.length > 0;
            chunk = in.readNBytes(CHUNK_BYTES)) {
          String hash = hash(chunk);
          hashes.add(hash);
          if (stored.add(hash)) {
            byte[] packed = compress(chunk);
            db.run(
                sql ->
                    sql.update(
                        "INSERT INTO sitewalk_chunk SELECT id, ?, ? FROM sitewalk_site WHERE id = ? ON CONFLICT DO NOTHING",
                        hash,
                        packed,
                        site));
          }
        }
      }
      lists.put(file.getKey(), hashes);
    }
    return lists;
  }

  /**
   * Makes uploaded files the ones of their folders, and drops the chunks that no file has any more.
   */
  void replace(Sql sql, List<String> folders, Map<String, List<String>> lists) throws SQLException {
    for (String folder : folders) {
      sql.update("DELETE FROM sitewalk_file WHERE site = ? AND starts_with(name, ?)", site, folder);
    }
    for (Map.Entry<String, List<String>> file : lists.entrySet()) {
      sql.update(
          "INSERT INTO sitewalk_file VALUES (?, ?, ?)",
          site,
          file.getKey(),
          file.getValue().toArray(String[]::new));
    }
    sql.update(
        "DELETE FROM sitewalk_chunk WHERE site = ? AND hash NOT IN (SELECT unnest(chunks) FROM sitewalk_file WHERE site = ?)",
        site,
        site);
  }

  /** Returns the chunks of each file whose name begins so. */
  Map<String, List<String>> lists(String prefix) {
    return db
        .run(
            sql ->
                sql.list(
                    "SELECT name, chunks FROM sitewalk_file WHERE site = ? AND starts_with(name, ?)",
                    row ->
                        Map.entry(row.getString(1), List.of((String[]) row.getArray(2).getArray())),
                    site,
                    prefix))
        .stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey, Map.Entry::getValue, (one, other) -> one, TreeMap::new));
  }

  /** Makes a local file the stored one, by fetching the chunks in which it differs. */
  void patch(Path file, List<String> hashes) throws IOException {
    try (RandomAccessFile local = new RandomAccessFile(file.toFile(), "rw")) {
      long at = 0;
      for (String hash : hashes) {
        byte[] chunk = new byte[(int) Math.max(0, Math.min(CHUNK_BYTES, local.length() - at))];
        local.seek(at);
        local.readFully(chunk);
        if (!hash(chunk).equals(hash)) {
          chunk = fetch(hash);
          local.seek(at);
          local.write(chunk);
        }
        at += chunk.length;
      }
      local.setLength(at);
      local.getFD().sync();
    }
  }

  byte[] fetch(String hash) throws IOException {
    byte[] packed =
        db
            .run(
                sql ->
                    sql.list(
                        "SELECT data FROM sitewalk_chunk WHERE site = ? AND hash = ?",
                        row -> row.getBytes(1),
                        site,
                        hash))
            .stream()
            .findFirst()
            .orElseThrow(Superseded::new);
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      byte[] chunk = in.readNBytes(CHUNK_BYTES + 1);
      if (hash(chunk).equals(hash)) {
        return chunk;
      }
    } catch (IOException e) {
      throw damaged().causedBy(e);
    }
    throw damaged();
  }

  CrawlException damaged() {
    return new CrawlException(
        CrawlException.Kind.STATE_UNREADABLE,
        "The site's state in the database is damaged. To start anew, delete the row '",
        site,
        "' of sitewalk_site, and restart a node.");
  }

  static String hash(byte[] bytes) {
    return ByteString.of(bytes).sha256().hex();
  }

  private static byte[] compress(byte[] chunk) throws IOException {
    Buffer packed = new Buffer();
    GzipSink gzip = new GzipSink(packed);
    gzip.deflater().setLevel(Deflater.BEST_SPEED);
    try (BufferedSink out = Okio.buffer(gzip)) {
      out.write(chunk);
    }
    return packed.readByteArray();
  }
}
