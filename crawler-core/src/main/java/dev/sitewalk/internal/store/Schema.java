package dev.sitewalk.internal.store;

import java.net.URL;
import java.util.List;
import java.util.stream.Stream;

/**
 * The tables of a state file.
 *
 * <ul>
 *   <li>{@code url}: every URL met, and its id.
 *   <li>{@code visit}: for a URL and a run, when it was checked, its history, any fault, and its
 *       answer.
 *   <li>{@code answer}: a status, facts and links, shared by the visits that found the same.
 *   <li>{@code outline}: for an audit, a page's links, images and ids as written. A menu is stored
 *       once.
 *   <li>{@code finding}, {@code checked_link}: an audit's findings, and what its checks found.
 *   <li>{@code inlink}: each kept result's links, by their target.
 *   <li>{@code property}, {@code url_column}: the values and the per-URL columns of a run, a
 *       result, a publication or a search engine.
 * </ul>
 */
final class Schema {
  static final String URL = "CREATE TABLE url (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE)";

  /** The tables that format 1 lacks. */
  static final List<String> RUNS =
      List.of(
          "CREATE TABLE visit (url INTEGER NOT NULL, run INTEGER NOT NULL, answer INTEGER NOT NULL, record BLOB NOT NULL, PRIMARY KEY (url, run)) WITHOUT ROWID",
          "CREATE TABLE answer (id INTEGER PRIMARY KEY, url INTEGER NOT NULL, duplicate_key INTEGER, copy_key INTEGER, outline INTEGER, record BLOB NOT NULL)",
          "CREATE TABLE outline (key INTEGER PRIMARY KEY, data BLOB NOT NULL)",
          "CREATE TABLE finding (run INTEGER NOT NULL, kind TEXT NOT NULL, url TEXT NOT NULL, status TEXT NOT NULL, PRIMARY KEY (run, kind, url)) WITHOUT ROWID",
          "CREATE TABLE checked_link (run INTEGER NOT NULL, kind TEXT NOT NULL, url TEXT NOT NULL, source INTEGER NOT NULL, href TEXT NOT NULL, text TEXT NOT NULL, place TEXT NOT NULL, detail TEXT NOT NULL, PRIMARY KEY (run, kind, url, source)) WITHOUT ROWID",
          "CREATE TABLE inlink (run INTEGER NOT NULL, segment INTEGER NOT NULL, first_target INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (run, segment, first_target))",
          "CREATE TABLE property (bucket TEXT NOT NULL, key TEXT NOT NULL, position INTEGER NOT NULL, value TEXT NOT NULL, PRIMARY KEY (bucket, key, position)) WITHOUT ROWID",
          "CREATE TABLE url_column (bucket TEXT NOT NULL, name TEXT NOT NULL, chunk INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (bucket, name, chunk))");

  static final List<String> ALL = Stream.concat(Stream.of(URL), RUNS.stream()).toList();

  private Schema() {}
}
