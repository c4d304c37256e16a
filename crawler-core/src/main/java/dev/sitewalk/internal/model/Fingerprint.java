package dev.sitewalk.internal.model;

import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.text.Tokenizer;
import org.jspecify.annotations.Nullable;

/**
 * Hashes of a page as a whole.
 *
 * @param version of the code that made them and the page's {@link Parts}; those of two versions say
 *     nothing of each other, {@code bytes} aside
 * @param bytes of the body as served
 * @param text of its title, text and images, whatever the markup around them
 * @param wordingHash of its content's {@link Tokenizer#wordingHash}, by which a message that stands
 *     in for many pages is known
 */
public record Fingerprint(int version, long bytes, long text, long wordingHash) {
  /** Raise this whenever our code or a new jsoup would give a page another stored hash. */
  public static final int VERSION = 4;

  /** For a document whose body is not read. Its length stands for its text. */
  public static Fingerprint ofDocument(long hash, @Nullable String length) {
    return new Fingerprint(VERSION, hash, Hashes.of(String.valueOf(length)), hash);
  }

  /** Returns a document's, to be compared with another server's, whose ETags all differ. */
  public Fingerprint byLengthAlone() {
    return new Fingerprint(version, 0, text, 0);
  }

  public boolean hasOtherBytesThan(Fingerprint earlier) {
    return earlier.bytes == 0 ? earlier.text != text : earlier.bytes != bytes;
  }
}
