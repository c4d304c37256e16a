package dev.sitewalk.internal.model;

import dev.sitewalk.internal.text.Tokenizer;
import java.util.Set;

/**
 * All that is stored of a page's content. Its text is read once for all three.
 *
 * @param digest to compare it with the other pages of its site
 * @param parts to compare it with its later versions
 * @param wordingHash of its texts and its links' texts; never 0
 */
public record PageModel(PageDigest digest, Parts.Builder parts, long wordingHash) {
  /**
   * Reads a page.
   *
   * @param headline its title and first heading
   * @param distinction a hash of what else tells pages apart, such as their language; 0 for a page
   *     that is a copy of nothing
   * @param varying the slots whose blocks differ on every load, and are no part of its digest
   */
  public static PageModel of(
      PageContent page, String headline, long distinction, Set<Integer> varying) {
    Tokenizer tokens = new Tokenizer(page.lang());
    DigestScan digest = new DigestScan(page, tokens, varying);
    Identity identity = new Identity(page.url());
    PartsScan parts = new PartsScan(page, tokens);
    for (Block block : page.blocks()) {
      tokens.read(block.text());
      digest.add(block);
      identity.add(block, tokens.hashOfAll());
      parts.add(block);
    }
    long hash = distinction == 0 ? 0 : identity.finish(distinction);
    return new PageModel(digest.finish(headline, hash), parts.finish(), digest.wordingHash());
  }
}
