package dev.sitewalk.internal.notfound;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.text.Tokenizer;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a made-up address gets, as far as it is remembered from run to run.
 *
 * @param status {@link #REDIRECT} for any redirect
 * @param sign a hash of the error's body, the redirect's target or the page's text; 0 for a page
 *     with a random item or suggestions
 * @param sentences the wording hashes of a page's texts, less those that the start page has too
 * @param isStart whether it is the start page, or a redirect to it
 * @param version the {@link Fingerprint#version} of its hashes
 */
public record NotFound(int status, long sign, Set<Long> sentences, boolean isStart, int version) {
  static final int REDIRECT = 302;

  NotFound(int status, long sign, Set<Long> sentences, boolean isStart) {
    this(status, sign, sentences, isStart, Fingerprint.VERSION);
  }

  static NotFound of(FetchResult.HttpError error) {
    String type = MediaTypes.of(error.headers().get("Content-Type"));
    String text = error.isGone() ? "" : error.excerpt().replaceAll("<[^<>]*+>", " ");
    long sign = Hashes.mix(Hashes.of(type), new Tokenizer("").read(text).wordingHash());
    return new NotFound(error.status(), sign, Set.of(), false);
  }

  static @Nullable NotFound load(Bucket bucket) {
    return bucket.number("notFound.status") == 0
        ? null
        : new NotFound(
            (int) bucket.number("notFound.status"),
            bucket.number("notFound.sign"),
            bucket.list("notFound.sentences").stream()
                .map(Long::valueOf)
                .collect(Collectors.toSet()),
            bucket.number("notFound.isStart") != 0,
            (int) bucket.number("notFound.version"));
  }

  void save(Bucket bucket) {
    bucket.set("notFound.status", status);
    bucket.set("notFound.sign", sign);
    bucket.setList("notFound.sentences", sentences.stream().sorted().limit(100).toList());
    bucket.set("notFound.version", version);
    bucket.set("notFound.isStart", isStart ? 1 : 0);
  }

  /** A page is still the earlier one if it has half of its sentences. Its theme may change. */
  boolean isStill(NotFound earlier) {
    if (version != earlier.version && status != REDIRECT) {
      return status == earlier.status && isStart == earlier.isStart;
    }
    long kept = earlier.sentences.stream().filter(sentences::contains).count();
    boolean sameSign = sign == earlier.sign && (sign != 0 || earlier.sentences.isEmpty());
    boolean sameWords = kept > 0 && 2 * kept >= earlier.sentences.size();
    return (isStart && earlier.isStart) || (status == earlier.status && (sameSign || sameWords));
  }
}
