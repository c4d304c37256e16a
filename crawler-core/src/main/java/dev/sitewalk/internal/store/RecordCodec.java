package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.model.Excerpt;
import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.model.Parts;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.result.DateSource;
import dev.sitewalk.result.Edit;
import dev.sitewalk.result.Wall;
import dev.sitewalk.sitemap.W3cDate;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A {@link PageRecord} as two blobs, which cost one native call where columns would cost thirty:
 * its answer, and the rest. A new field goes at the end of its method here; any other change is a
 * new {@link StateFormat#CURRENT}.
 */
final class RecordCodec {
  private static final String USUAL_TYPE = "text/html";

  /** Their places in this list are stored. */
  private static final List<DateSource> SOURCES =
      List.of(
          DateSource.HEADER,
          DateSource.PAGE,
          DateSource.FILE,
          DateSource.SEEN,
          DateSource.BASELINE);

  private RecordCodec() {}

  static byte[] encodeVisit(PageRecord record) {
    RecordBuffer out = new RecordBuffer(64);
    out.putNumber(record.checked().getEpochSecond())
        .putGroup(() -> putHistory(out, record.history()))
        .putOptional(
            record.fault(),
            fault ->
                out.putNumber(fault.status())
                    .putText(fault.message())
                    .putNumber(fault.since().getEpochSecond())
                    .putText(fault.wall() == null ? null : fault.wall().name())
                    .putHash(fault.sign()))
        // Most often the two are days apart, and then share their high bits.
        .putNumber(
            record.freshness().downloaded().getEpochSecond() ^ record.checked().getEpochSecond())
        .putNumber(record.freshness().doubtedUntil().getEpochSecond())
        .putNumber(record.millis());
    return out.seal();
  }

  static PageRecord decodeVisit(int run, RecordBuffer in, Answer answer) {
    long checked = in.getLong();
    return new PageRecord(
        run,
        Instant.ofEpochSecond(checked),
        answer,
        in.getGroup(() -> getHistory(in)),
        in.getOptional(() -> getFault(in)),
        new Freshness(
            Instant.ofEpochSecond(in.getLong() ^ checked), Instant.ofEpochSecond(in.getLong())),
        in.getInt());
  }

  static History historyOfVisit(RecordBuffer in) {
    in.getLong(); // When it was checked.
    return in.getGroup(() -> getHistory(in));
  }

  private static Fault getFault(RecordBuffer in) {
    return new Fault(
        in.getInt(),
        in.getText(),
        Instant.ofEpochSecond(in.getLong()),
        Optional.ofNullable(in.getTextOrNull()).map(Wall.Kind::valueOf).orElse(null),
        in.getHash());
  }

  static byte[] encodeAnswer(Answer answer) {
    RecordBuffer out = new RecordBuffer(2048 + 4 * answer.links().size());
    out.putNumber(answer.status())
        .putText(answer.location())
        .putOptional(answer.content(), content -> putContent(out, content))
        .putNumber(answer.links().size());
    for (int link : answer.links().packed()) {
      out.putNumber(link);
    }
    return out.putOptional(answer.former(), content -> putContent(out, content)).seal();
  }

  static Answer decodeAnswer(RecordBuffer in) {
    return new Answer(
        in.getInt(),
        in.getTextOrNull(),
        in.getOptional(() -> getContent(in)),
        getLinks(in),
        in.getOptional(() -> getContent(in)));
  }

  /**
   * Reads as little of an answer as its links need. The fields are those of {@link #getContent}.
   */
  static Outlinks outlinksOfAnswer(RecordBuffer in) {
    in.getInt();
    in.skipText();
    Boolean nofollow =
        in.getOptional(
            () -> {
              in.getShortHash();
              in.getShortHash();
              in.skipText().skipText().skipText();
              return in.getGroup(() -> FactsCodec.getDirectives(in)).nofollow()
                  || in.getGroup(() -> FactsCodec.directivesOfFacts(in)).nofollow();
            });
    return new Outlinks(getLinks(in), Boolean.TRUE.equals(nofollow));
  }

  private static Links getLinks(RecordBuffer in) {
    int[] packed = new int[in.getInt()];
    for (int i = 0; i < packed.length; i++) {
      packed[i] = in.getInt();
    }
    return new Links(packed);
  }

  private static void putContent(RecordBuffer out, Content content) {
    out.putShortHash(content.reading())
        .putShortHash(content.servedAs())
        .putText(content.mediaType().equals(USUAL_TYPE) ? null : content.mediaType())
        .putText(content.etag())
        .putText(content.lastModified())
        .putGroup(() -> FactsCodec.putDirectives(out, content.headerDirectives()))
        .putGroup(() -> FactsCodec.putFacts(out, content.facts()))
        .putFlag(content.droppedIds())
        .putNumber(Integer.toUnsignedLong(content.parts().selection()))
        .putNumber(Integer.toUnsignedLong(content.parts().matched()))
        .putBytes(content.parts().packed().array());
    if (content.outline() != 0 || !content.parts().excerpts().isEmpty()) {
      out.putHash(content.outline())
          .putList(
              content.parts().excerpts(),
              excerpt ->
                  out.putShortHash(excerpt.value())
                      .putText(excerpt.text())
                      .putText(excerpt.selector()));
    }
  }

  private static Content getContent(RecordBuffer in) {
    int reading = in.getShortHash();
    int servedAs = in.getShortHash();
    String type = requireNonNullElse(in.getTextOrNull(), USUAL_TYPE);
    String etag = in.getTextOrNull();
    String modified = in.getTextOrNull();
    Directives directives = in.getGroup(() -> FactsCodec.getDirectives(in));
    PageFacts facts = in.getGroup(() -> FactsCodec.getFacts(in));
    boolean droppedIds = in.getFlag();
    Parts parts = new Parts(in.getInt(), in.getInt(), ByteBuffer.wrap(in.getBytes()), List.of());
    long outline = in.getHash();
    parts =
        facts.fingerprint().version() == Fingerprint.VERSION
            ? parts.with(
                in.getList(() -> new Excerpt(in.getShortHash(), in.getText(), in.getText())))
            : Parts.NONE;
    return new Content(
        reading, servedAs, type, etag, modified, directives, facts, droppedIds, parts, outline);
  }

  private static void putHistory(RecordBuffer out, History history) {
    ChangeRate rate = history.rate();
    out.putOptional(history.lastmod(), lastmod -> putLastmod(out, lastmod))
        .putNumber(history.changedIn())
        .putNumber(rate.visits())
        .putNumber(rate.changes())
        .putNumber(rate.changedSeconds())
        .putNumber(rate.quietSeconds())
        .putOptional(
            history.edit(),
            edit ->
                out.putNumber(edit.seen().getEpochSecond())
                    .putFlag(edit.title())
                    .putNumber(edit.texts())
                    .putNumber(edit.links())
                    .putNumber(edit.images())
                    .putFlag(edit.structuredData())
                    .putText(edit.newText())
                    .putText(edit.oldText()));
  }

  private static History getHistory(RecordBuffer in) {
    return new History(
        in.getOptional(() -> getLastmod(in)),
        in.getInt(),
        getRate(in),
        in.getOptional(
            () ->
                new Edit(
                    Instant.ofEpochSecond(in.getLong()),
                    in.getFlag(),
                    in.getInt(),
                    in.getInt(),
                    in.getInt(),
                    in.getFlag(),
                    in.getTextOrNull(),
                    in.getTextOrNull())));
  }

  private static void putLastmod(RecordBuffer out, History.Lastmod lastmod) {
    FactsCodec.putDate(out, lastmod.date()).putNumber(SOURCES.indexOf(lastmod.source()));
    if (lastmod.date().written() != null) {
      out.putText(lastmod.date().written());
    }
  }

  private static History.Lastmod getLastmod(RecordBuffer in) {
    W3cDate date = FactsCodec.getDate(in);
    DateSource source = SOURCES.get(in.getInt());
    return new History.Lastmod(
        new W3cDate(date.instant(), date.wholeDay(), in.getTextOrNull()), source);
  }

  static ChangeRate getRate(RecordBuffer in) {
    return new ChangeRate(in.getInt(), in.getInt(), in.getLong(), in.getLong());
  }
}
