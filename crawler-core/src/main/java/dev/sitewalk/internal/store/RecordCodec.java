package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Excerpt;
import dev.sitewalk.internal.page.Extras;
import dev.sitewalk.internal.page.Fingerprint;
import dev.sitewalk.internal.page.PageDigest;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.page.Parts;
import dev.sitewalk.result.DateSource;
import dev.sitewalk.result.Edit;
import dev.sitewalk.result.Synopsis;
import dev.sitewalk.result.Wall;
import dev.sitewalk.sitemap.W3cDate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A {@link PageRecord} as two blobs, which cost one native call where columns would cost thirty:
 * its answer, and the rest. A new field goes at the end of its method here; any other change is a
 * new {@link Database#FORMAT}.
 */
final class RecordCodec {
  private static final String USUAL_TYPE = "text/html";

  /** Their places in this list are stored. */
  private static final List<DateSource> SOURCES =
      List.of(DateSource.HEADER, DateSource.PAGE, DateSource.FILE, DateSource.SEEN);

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

  private static Fault getFault(RecordBuffer in) {
    return new Fault(
        in.getInt(),
        in.getText(),
        Instant.ofEpochSecond(in.getLong()),
        Optional.ofNullable(in.getTextOrNull()).map(Wall.Kind::valueOf).orElse(null),
        in.getHash());
  }

  static byte[] encodeAnswer(Answer answer) {
    RecordBuffer out = new RecordBuffer(256 + 4 * answer.links().size());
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
        .putGroup(() -> putDirectives(out, content.headerDirectives()))
        .putGroup(() -> putFacts(out, content.facts()))
        .putFlag(content.droppedIds())
        .putNumber(Integer.toUnsignedLong(content.parts().selection()))
        .putNumber(Integer.toUnsignedLong(content.parts().matched()))
        .putBytes(content.parts().packed());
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
    Directives directives = in.getGroup(() -> getDirectives(in));
    PageFacts facts = in.getGroup(() -> getFacts(in));
    boolean droppedIds = in.getFlag();
    Parts parts = new Parts(in.getInt(), in.getInt(), in.getBytes(), List.of());
    long outline = in.getHash();
    parts =
        facts.fingerprint().version() == Fingerprint.VERSION
            ? parts.with(
                in.getList(() -> new Excerpt(in.getShortHash(), in.getText(), in.getText())))
            : Parts.NONE;
    return new Content(
        reading, servedAs, type, etag, modified, directives, facts, droppedIds, parts, outline);
  }

  private static void putFacts(RecordBuffer out, PageFacts facts) {
    out.putText(facts.title())
        .putGroup(() -> putDirectives(out, facts.directives()))
        .putGroup(() -> putFingerprint(out, facts.fingerprint()))
        .putText(facts.unusableCanonical())
        .putText(facts.canonicalTwin())
        .putFlag(facts.canonicalOutsideHead())
        .putFlag(facts.mostlyScript())
        .putGroup(() -> putExtras(out, facts.extras()))
        .putFlag(facts.passwordField())
        .putFlag(facts.endTag());
    // A heading most often repeats the title, or how that begins.
    Synopsis synopsis = facts.synopsis();
    boolean inTitle = requireNonNullElse(facts.title(), "").startsWith(synopsis.heading());
    out.putNumber(synopsis.words()).putNumber(inTitle ? synopsis.heading().length() + 1 : 0);
    if (!inTitle) {
      out.putText(synopsis.heading());
    }
    out.putText(synopsis.description())
        .putText(synopsis.language())
        .putFlag(synopsis.selfCanonical())
        .putFlag(facts.awaitsScript())
        .putOptional(
            facts.digest().isKnown() ? facts.digest() : null, digest -> putDigest(out, digest));
  }

  private static PageFacts getFacts(RecordBuffer in) {
    String title = in.getTextOrNull();
    return new PageFacts(
        title,
        in.getGroup(() -> getDirectives(in)),
        in.getGroup(() -> getFingerprint(in)),
        in.getTextOrNull(),
        in.getTextOrNull(),
        in.getFlag(),
        in.getFlag(),
        in.getGroup(() -> getExtras(in)),
        in.getFlag(),
        in.getFlag(),
        getSynopsis(in, requireNonNullElse(title, "")),
        in.getFlag(),
        requireNonNullElse(in.getOptional(() -> getDigest(in)), PageDigest.NONE));
  }

  private static Synopsis getSynopsis(RecordBuffer in, String title) {
    int words = in.getInt();
    int inTitle = in.getInt();
    String heading = inTitle == 0 ? in.getText() : title.substring(0, inTitle - 1);
    return new Synopsis(in.getText(), heading, words, in.getText(), in.getFlag());
  }

  private static void putFingerprint(RecordBuffer out, Fingerprint print) {
    out.putNumber(print.version())
        .putHash(print.bytes())
        .putHash(print.gist())
        .putHash(print.text());
    if (print.version() == 1) {
      out.putHash(0).putHash(print.gist());
    }
  }

  /** Version 1 has its gist further on, behind hashes that are of no more use. */
  private static Fingerprint getFingerprint(RecordBuffer in) {
    int version = in.getInt();
    long bytes = in.getHash();
    long gist = in.getHash();
    long text = in.getHash();
    if (version == 1) {
      in.getHash();
      gist = in.getHash();
    }
    return new Fingerprint(version, bytes, text, gist);
  }

  private static void putDigest(RecordBuffer out, PageDigest digest) {
    out.putHash(digest.identity())
        .putShortHash(digest.wording())
        .putShortHash(digest.links())
        .putNumber(digest.characters())
        .putShortHashes(digest.titleWords())
        .putShortHashes(digest.features());
  }

  private static PageDigest getDigest(RecordBuffer in) {
    return new PageDigest(
        in.getHash(),
        in.getShortHash(),
        in.getShortHash(),
        in.getInt(),
        in.getShortHashes(),
        in.getShortHashes());
  }

  private static void putExtras(RecordBuffer out, Extras extras) {
    out.putList(extras.images(), out::putText);
    out.putList(
        extras.translations(), version -> out.putText(version.code()).putText(version.url()));
    out.putList(
        extras.clips(),
        clip ->
            out.putText(clip.thumbnail())
                .putText(clip.title())
                .putText(clip.description())
                .putText(clip.content())
                .putText(clip.player())
                .putNumber(clip.seconds()));
    out.putList(
        extras.articles(),
        article ->
            putDate(
                    out.putText(article.publication()).putText(article.language()),
                    article.published())
                .putText(article.title()));
  }

  static Extras getExtras(RecordBuffer in) {
    return new Extras(
        in.getList(in::getText),
        in.getList(() -> new Extras.Translation(in.getText(), in.getText())),
        in.getList(
            () ->
                new Extras.Clip(
                    in.getText(),
                    in.getText(),
                    in.getText(),
                    in.getText(),
                    in.getText(),
                    in.getLong())),
        in.getList(
            () -> new Extras.Article(in.getText(), in.getText(), getDate(in), in.getText())));
  }

  private static void putDirectives(RecordBuffer out, Directives directives) {
    out.putText(directives.noindex()).putFlag(directives.nofollow());
    if (directives.expires() != null || directives.noImages() || directives.noNews()) {
      out.putOptional(directives.expires(), time -> out.putNumber(time.getEpochSecond()))
          .putFlag(directives.noImages())
          .putFlag(directives.noNews());
    }
  }

  private static Directives getDirectives(RecordBuffer in) {
    return new Directives(
        in.getTextOrNull(),
        in.getFlag(),
        in.getOptional(() -> Instant.ofEpochSecond(in.getLong())),
        in.getFlag(),
        in.getFlag());
  }

  private static void putHistory(RecordBuffer out, History history) {
    ChangeRate rate = history.rate();
    out.putOptional(
            history.lastmod(),
            lastmod -> putDate(out, lastmod.date()).putNumber(SOURCES.indexOf(lastmod.source())))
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
        in.getOptional(() -> new History.Lastmod(getDate(in), SOURCES.get(in.getInt()))),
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

  static ChangeRate getRate(RecordBuffer in) {
    return new ChangeRate(in.getInt(), in.getInt(), in.getLong(), in.getLong());
  }

  private static RecordBuffer putDate(RecordBuffer out, W3cDate date) {
    return out.putNumber(date.instant().getEpochSecond()).putFlag(date.wholeDay());
  }

  static W3cDate getDate(RecordBuffer in) {
    return new W3cDate(Instant.ofEpochSecond(in.getLong()), in.getFlag());
  }
}
