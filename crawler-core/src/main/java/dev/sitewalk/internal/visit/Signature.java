package dev.sitewalk.internal.visit;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.PageUrl;

/** A hash of an answer that is the same wherever one wall gives it. */
public final class Signature {
  private Signature() {}

  /** Returns 0 for an answer that no wall gives, such as a document or a permanent redirect. */
  public static long of(Row row) {

    Answer answer = row.answer();
    Content content = answer.content();
    if (row.isFailure()) {
      return Hashes.mix(1, row.status());
    }
    if (content != null) {
      return content.isHtml() ? content.facts().fingerprint().wordingHash() : 0;
    }
    PageUrl target =
        answer.isTemporaryRedirect() ? row.url().resolve(requireNonNull(answer.location())) : null;
    return target == null ? 0 : place(target);
  }

  /** Of where a redirect leads, whatever it passes along in its query. */
  public static long place(PageUrl target) {
    return Hashes.of(target.origin() + target.path());
  }
}
