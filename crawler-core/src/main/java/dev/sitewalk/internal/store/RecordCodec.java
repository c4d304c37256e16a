package dev.sitewalk.internal.store;

import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Extras;
import dev.sitewalk.internal.page.Fingerprint;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.store.PageRecord.Content;
import dev.sitewalk.internal.store.PageRecord.Fault;
import dev.sitewalk.sitemap.W3cDate;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A {@link PageRecord} as one blob, which costs one native call where columns would cost thirty.
 * Any change here is a new {@link Database#FORMAT}.
 */
final class RecordCodec {
  private RecordCodec() {}

  static byte[] encode(PageRecord record) {
    RecordBuffer out = new RecordBuffer(256 + 4 * record.links().size());
    out.putNumber(record.run())
        .putNumber(record.checked().getEpochSecond())
        .putNumber(record.status())
        .putText(record.location());
    putOptionalContent(out, record.content());
    out.putNumber(record.links().size());
    for (int link : record.links().packed()) {
      out.putNumber(link);
    }
    Fault fault = record.fault();
    out.putFlag(fault != null);
    if (fault != null) {
      out.putNumber(fault.status())
          .putText(fault.message())
          .putNumber(fault.since().getEpochSecond());
    }
    putOptionalContent(out, record.former());
    return out.seal();
  }

  private static void putOptionalContent(RecordBuffer out, @Nullable Content content) {
    out.putFlag(content != null);
    if (content != null) {
      putContent(out, content);
    }
  }

  static PageRecord decode(RecordBuffer in) {
    return new PageRecord(
        in.getInt(),
        Instant.ofEpochSecond(in.getLong()),
        in.getInt(),
        in.getTextOrNull(),
        in.getFlag() ? getContent(in) : null,
        getLinks(in),
        in.getFlag()
            ? new Fault(in.getInt(), in.getText(), Instant.ofEpochSecond(in.getLong()))
            : null,
        in.getFlag() ? getContent(in) : null);
  }

  private static Links getLinks(RecordBuffer in) {
    int[] packed = new int[in.getInt()];
    for (int i = 0; i < packed.length; i++) {
      packed[i] = in.getInt();
    }
    return new Links(packed);
  }

  private static void putContent(RecordBuffer out, Content content) {
    out.putNumber(Integer.toUnsignedLong(content.parser()))
        .putText(content.mediaType())
        .putText(content.etag())
        .putText(content.lastModified());
    putDirectives(out, content.headerDirectives());
    putFacts(out, content.facts());
    putHistory(out, content.history());
  }

  private static Content getContent(RecordBuffer in) {
    return new Content(
        in.getInt(),
        in.getText(),
        in.getTextOrNull(),
        in.getTextOrNull(),
        getDirectives(in),
        getFacts(in),
        getHistory(in));
  }

  private static void putFacts(RecordBuffer out, PageFacts facts) {
    putDirectives(out.putText(facts.title()), facts.directives());
    Fingerprint print = facts.fingerprint();
    out.putHash(print.bytes())
        .putHash(print.content())
        .putHash(print.text())
        .putHash(print.undated())
        .putHash(print.numberless());
    out.putList(print.blocks(), block -> out.putNumber(Integer.toUnsignedLong(block)));
    out.putText(facts.unusableCanonical())
        .putText(facts.canonicalTwin())
        .putFlag(facts.canonicalOutsideHead())
        .putFlag(facts.mostlyScript());
    putExtras(out, facts.extras());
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

  private static Extras getExtras(RecordBuffer in) {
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

  private static PageFacts getFacts(RecordBuffer in) {
    return new PageFacts(
        in.getTextOrNull(),
        getDirectives(in),
        new Fingerprint(
            in.getHash(),
            in.getHash(),
            in.getHash(),
            in.getHash(),
            in.getHash(),
            in.getList(in::getInt)),
        in.getTextOrNull(),
        in.getTextOrNull(),
        in.getFlag(),
        in.getFlag(),
        getExtras(in));
  }

  private static void putDirectives(RecordBuffer out, Directives directives) {
    out.putText(directives.noindex()).putFlag(directives.nofollow());
  }

  private static Directives getDirectives(RecordBuffer in) {
    return new Directives(in.getTextOrNull(), in.getFlag());
  }

  private static void putHistory(RecordBuffer out, History history) {
    History.Lastmod lastmod = history.lastmod();
    out.putFlag(lastmod != null);
    if (lastmod != null) {
      putDate(out, lastmod.date()).putText(lastmod.source().name());
    }
    ChangeRate rate = history.rate();
    out.putNumber(history.changedIn())
        .putNumber(rate.visits())
        .putNumber(rate.changes())
        .putNumber(rate.changedSeconds())
        .putNumber(rate.quietSeconds());
  }

  private static History getHistory(RecordBuffer in) {
    return new History(
        in.getFlag()
            ? new History.Lastmod(getDate(in), History.Source.valueOf(in.getText()))
            : null,
        in.getInt(),
        new ChangeRate(in.getInt(), in.getInt(), in.getLong(), in.getLong()));
  }

  private static RecordBuffer putDate(RecordBuffer out, W3cDate date) {
    return out.putNumber(date.instant().getEpochSecond()).putFlag(date.wholeDay());
  }

  private static W3cDate getDate(RecordBuffer in) {
    return new W3cDate(Instant.ofEpochSecond(in.getLong()), in.getFlag());
  }
}
