package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.model.Parts;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.DateSource;
import dev.sitewalk.result.Synopsis;
import java.time.Instant;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Reads the tables of format 1, and turns its records into those of today. Nothing here commits.
 */
public final class Format1 {
  private final Database db;

  Format1(Database db) {
    this.db = db;
  }

  /** Returns a value of the {@code meta} table, or empty text. */
  public String text(String key) {
    return requireNonNullElse(
        db.first("SELECT value FROM meta WHERE key = ?", row -> row.getString(1), key), "");
  }

  public long number(String key) {
    return db.number("SELECT value FROM meta WHERE key = ?", key);
  }

  public IntColumn column(String name) {
    IntColumn column = new IntColumn();
    db.forEach(
        "SELECT chunk, data FROM int_column WHERE name = ?",
        row -> column.restore(row.getInt(1), row.getBytes(2)),
        name);
    return column;
  }

  /**
   * Adds today's tables, and copies each page into them.
   *
   * @param runOfEdition gives the run that stands for a sitemap edition, by which format 1 dated
   *     changes
   */
  public void copyPages(CrawlStore store, IntUnaryOperator runOfEdition) {
    Schema.RUNS.forEach(db::update);
    db.forEach(
        "SELECT id, text, record FROM page JOIN url USING (id) ORDER BY id",
        row ->
            store.put(
                new Row(
                    row.getInt(1),
                    PageUrl.ofNormalised(row.getString(2)),
                    decode(db.open(row.getBytes(3)), runOfEdition))));
  }

  /** Drops the old tables, and marks the file as being of today's format. */
  public void finish() {
    Stream.of("meta", "page", "int_column").forEach(table -> db.update("DROP TABLE " + table));
    new StateFormat(db).markCurrent();
  }

  private record Dated(Content content, History history) {}

  static PageRecord decode(RecordBuffer in, IntUnaryOperator runOfEdition) {
    int run = in.getInt();
    Instant checked = Instant.ofEpochSecond(in.getLong());
    int status = in.getInt();
    String location = in.getTextOrNull();
    Dated page = in.getFlag() ? content(in, runOfEdition) : null;
    Links links = links(in);
    Fault fault =
        in.getFlag()
            ? new Fault(in.getInt(), in.getText(), Instant.ofEpochSecond(in.getLong()), null, 0)
            : null;
    Dated former = in.getFlag() ? content(in, runOfEdition) : null;
    return new PageRecord(
        run,
        checked,
        new Answer(
            status,
            location,
            page == null ? null : page.content(),
            links,
            former == null ? null : former.content()),
        page != null ? page.history() : former != null ? former.history() : History.NONE,
        fault,
        Freshness.NONE);
  }

  private static Dated content(RecordBuffer in, IntUnaryOperator runOfEdition) {
    return new Dated(
        new Content(
            in.getInt(),
            0,
            in.getText(),
            in.getTextOrNull(),
            in.getTextOrNull(),
            directives(in),
            facts(in),
            false,
            Parts.NONE,
            0),
        new History(
            in.getFlag()
                ? new History.Lastmod(FactsCodec.getDate(in), DateSource.valueOf(in.getText()))
                : null,
            runOfEdition.applyAsInt(in.getInt()),
            RecordCodec.getRate(in),
            null));
  }

  private static PageFacts facts(RecordBuffer in) {
    return new PageFacts(
        in.getTextOrNull(),
        directives(in),
        fingerprint(in),
        Optional.ofNullable(in.getTextOrNull()).map(href -> href + ", is no HTTP URL").orElse(null),
        in.getTextOrNull(),
        in.getFlag(),
        in.getFlag(),
        FactsCodec.getExtras(in),
        false,
        false,
        Synopsis.NONE,
        false,
        PageDigest.NONE,
        false,
        false);
  }

  /**
   * The hash of the text without its dates is the nearest thing to a wording hash that was kept.
   */
  private static Fingerprint fingerprint(RecordBuffer in) {
    long bytes = in.getHash();
    in.getHash();
    long text = in.getHash();
    in.getHash();
    long numberless = in.getHash();
    in.getList(in::getInt);
    return new Fingerprint(1, bytes, text, numberless);
  }

  /** A link's kind had three bits. */
  private static Links links(RecordBuffer in) {
    return new Links(
        in.getList(in::getInt).stream()
            .mapToInt(link -> Links.pack(link >>> 3, LinkKind.ofCode(link & 7)))
            .toArray());
  }

  private static Directives directives(RecordBuffer in) {
    return new Directives(in.getTextOrNull(), in.getFlag(), null, false, false);
  }
}
