package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Extras;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.result.Synopsis;
import dev.sitewalk.sitemap.W3cDate;
import java.time.Instant;

/** The {@link PageFacts} within a stored answer, under the rules of {@link RecordCodec}. */
final class FactsCodec {
  private FactsCodec() {}

  static void putFacts(RecordBuffer out, PageFacts facts) {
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
            facts.digest().isKnown() ? facts.digest() : null, digest -> putDigest(out, digest))
        .putFlag(facts.hasScript())
        .putFlag(facts.fragmentRoutes());
  }

  static PageFacts getFacts(RecordBuffer in) {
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
        requireNonNullElse(in.getOptional(() -> getDigest(in)), PageDigest.NONE),
        in.getFlag(),
        in.getFlag());
  }

  static Directives directivesOfFacts(RecordBuffer in) {
    return in.skipText().getGroup(() -> getDirectives(in));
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
        .putHash(print.wordingHash())
        .putHash(print.text());
    if (print.version() == 1) {
      out.putHash(0).putHash(print.wordingHash());
    }
  }

  /** Version 1 has its wording hash further on, behind hashes that are of no more use. */
  private static Fingerprint getFingerprint(RecordBuffer in) {
    int version = in.getInt();
    long bytes = in.getHash();
    long wordingHash = in.getHash();
    long text = in.getHash();
    if (version == 1) {
      in.getHash();
      wordingHash = in.getHash();
    }
    return new Fingerprint(version, bytes, text, wordingHash);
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

  static void putDirectives(RecordBuffer out, Directives directives) {
    out.putText(directives.noindex()).putFlag(directives.nofollow());
    if (directives.expires() != null || directives.noImages() || directives.noNews()) {
      out.putOptional(directives.expires(), time -> out.putNumber(time.getEpochSecond()))
          .putFlag(directives.noImages())
          .putFlag(directives.noNews());
    }
  }

  static Directives getDirectives(RecordBuffer in) {
    return new Directives(
        in.getTextOrNull(),
        in.getFlag(),
        in.getOptional(() -> Instant.ofEpochSecond(in.getLong())),
        in.getFlag(),
        in.getFlag());
  }

  static RecordBuffer putDate(RecordBuffer out, W3cDate date) {
    return out.putNumber(date.instant().getEpochSecond()).putFlag(date.wholeDay());
  }

  static W3cDate getDate(RecordBuffer in) {
    return new W3cDate(Instant.ofEpochSecond(in.getLong()), in.getFlag());
  }
}
