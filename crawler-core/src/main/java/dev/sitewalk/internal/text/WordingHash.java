package dev.sitewalk.internal.text;

import dev.sitewalk.internal.url.PageUrl;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Hashes what a text says, apart from what tells one request from the next: numbers, dates, ids,
 * paths and an echo of the page's address.
 */
public final class WordingHash {
  private WordingHash() {}

  public static long of(String text) {
    return of(new Tokenizer("").read(text), new BitSet());
  }

  /** Returns one for each of a page's texts. */
  public static Set<Long> ofEach(PageUrl page, Stream<String> texts) {
    Tokenizer tokens = new Tokenizer("");
    AddressWords address = new AddressWords(page, tokens);
    return texts
        .map(text -> of(tokens.read(text), address.echoesIn(tokens)))
        .filter(wordingHash -> wordingHash != 0)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** Returns 0 if no word is left. */
  public static long of(Tokenizer tokens, BitSet echoes) {
    long hash = 0;
    for (int at = 0; at < tokens.size(); at++) {
      hash = tokens.isInCode(at) || echoes.get(at) ? hash : Hashes.mix(hash, tokens.hash(at));
    }
    return hash;
  }
}
