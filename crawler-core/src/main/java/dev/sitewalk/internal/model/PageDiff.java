package dev.sitewalk.internal.model;

import dev.sitewalk.internal.text.AddressWords;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.text.Tokenizer;
import dev.sitewalk.internal.url.PageUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Compares the pages at two addresses. Their blocks' order, the markup around them and links'
 * queries do not count. Each number or date is a part of its own.
 */
public final class PageDiff {
  private final Tokenizer tokens;
  private final List<AddressWords> addresses;

  /** What a text only echoes of these addresses does not count either. */
  public PageDiff(String lang, PageUrl... addresses) {
    this.tokens = new Tokenizer(lang);
    this.addresses = Stream.of(addresses).map(url -> new AddressWords(url, tokens)).toList();
  }

  /** Returns what the second page has that the first lacks, and the other way round. */
  public Difference between(PageContent first, PageContent second) {
    return Difference.of(partsOf(first), partsOf(second));
  }

  private Parts partsOf(PageContent page) {
    return Parts.of(
        page.blocks().stream().flatMap(block -> partsOf(block, page.url()).stream()), 0, 0);
  }

  List<Part> partsOf(Block block, PageUrl page) {
    tokens.read(block.text());
    addresses.forEach(address -> address.markEchoes(tokens));
    long words = Hashes.of(placeOf(block, page));
    List<Integer> numbers = new ArrayList<>();
    for (int at = 0; at < tokens.size(); at++) {
      boolean word = tokens.type(at) == Tokenizer.Type.WORD;
      if (!tokens.isEcho(at) && !word) {
        numbers.add(tokens.hash(at));
      } else if (!tokens.isEcho(at)) {
        words = Hashes.mix(words, tokens.hash(at));
      } else if (!tokens.isEcho(at + 1) && (word || tokens.isEcho(at - 1))) {
        // Words that repeat the URL become one placeholder, so "No page /a" equals "No page /b/c".
        // A lone number leaves none, since it may match by chance.
        words = Hashes.mix(words, 0);
      }
    }
    int where = block.where().hash();
    List<Part> parts = new ArrayList<>(List.of(Part.of(block.kind(), where, words)));
    for (int number : numbers) {
      parts.add(Part.of(Part.Kind.NUMBER, where, Hashes.mix(words + parts.size(), number)));
    }
    return parts;
  }

  /** A link to the page itself is the same on every page. */
  private static String placeOf(Block block, PageUrl page) {
    if (block.kind() != Part.Kind.LINK) {
      return block.target().resolved();
    }
    String address = LinkTarget.withoutParameters(block.target().written);
    boolean self = address.equals(page.path()) || address.equals(page.origin() + page.path());
    return self ? "" : address;
  }
}
