package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Two loaded pages, compared block by block. Their order, the markup around them, links' queries
 * and what each page only echoes of its address do not count.
 *
 * @param common the first page's blocks that the second has too
 * @param renumbered those that the second has with other numbers or dates
 * @param otherNumbers how many numbers differ in those
 * @param lost the first page's remaining blocks
 * @param gained the second page's
 * @param echoes whether some common block differs only in echoing each page's address
 */
public record PageDiff(
    List<Block> common,
    List<Block> renumbered,
    int otherNumbers,
    List<Block> lost,
    List<Block> gained,
    boolean echoes) {

  /** A block as it is written, with its echoes blanked, and with its numbers blanked too. */
  @SuppressWarnings("ArrayRecordComponent") // Only its hashes are compared.
  private record Form(Block block, long written, long withoutEchoes, long words, int[] numbers) {}

  private record Pair(Form first, Form second) {}

  public static PageDiff of(ParsedPage first, ParsedPage second) {
    List<Form> lost = formsOf(first);
    List<Form> gained = formsOf(second);
    List<Pair> same = takePairs(lost, gained, Form::written);
    List<Pair> echoing = takePairs(lost, gained, Form::withoutEchoes);
    List<Pair> renumbered = takePairs(lost, gained, Form::words);
    return new PageDiff(
        Stream.concat(same.stream(), echoing.stream()).map(pair -> pair.first.block).toList(),
        renumbered.stream().map(pair -> pair.first.block).toList(),
        renumbered.stream().mapToInt(PageDiff::otherNumbers).sum(),
        lost.stream().map(Form::block).toList(),
        gained.stream().map(Form::block).toList(),
        !echoing.isEmpty());
  }

  /** Returns a page less the blocks that another has too. */
  public static ParsedPage without(ParsedPage page, ParsedPage other) {
    PageDiff diff = of(page, other);
    return page.withBlocks(Stream.concat(diff.renumbered.stream(), diff.lost.stream()).toList());
  }

  public boolean isSame() {
    return isSameButForNumbers() && renumbered.isEmpty();
  }

  public boolean isSameButForNumbers() {
    return lost.isEmpty() && gained.isEmpty();
  }

  /** Returns the blocks that differ, of both pages. */
  public Stream<Block> differing() {
    return Stream.of(renumbered, lost, gained).flatMap(List::stream);
  }

  /** Returns the slots in which blocks differ. */
  public Set<Integer> slots() {
    return differing().map(Block::slot).collect(Collectors.toSet());
  }

  /** Takes the blocks that have a key in common out of both lists. */
  private static List<Pair> takePairs(
      List<Form> first, List<Form> second, ToLongFunction<Form> key) {
    Map<Long, Deque<Form>> waiting = new HashMap<>();
    second.forEach(
        form -> waiting.computeIfAbsent(key.applyAsLong(form), k -> new ArrayDeque<>()).add(form));
    List<Pair> pairs = new ArrayList<>();
    first.removeIf(
        form -> {
          Deque<Form> partners = waiting.get(key.applyAsLong(form));
          return partners != null
              && !partners.isEmpty()
              && pairs.add(new Pair(form, partners.remove()));
        });
    second.clear();
    waiting.values().forEach(second::addAll);
    return pairs;
  }

  private static int otherNumbers(Pair pair) {
    int[] first = pair.first.numbers;
    int[] second = pair.second.numbers;
    return (int)
        IntStream.range(0, Math.max(first.length, second.length))
            .filter(at -> at >= Math.min(first.length, second.length) || first[at] != second[at])
            .count();
  }

  private static List<Form> formsOf(ParsedPage page) {
    Tokenizer tokens = new Tokenizer(CalendarWords.of(page.lang()));
    AddressWords address = new AddressWords(page.url(), tokens);
    return page.blocks().stream()
        .map(block -> formOf(block, page.url(), tokens.read(block.text()), address))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static Form formOf(Block block, PageUrl page, Tokenizer tokens, AddressWords address) {
    long place = Hashes.mix(block.kind().name().hashCode(), Hashes.of(placeOf(block, page)));
    BitSet echoes = address.echoesIn(tokens);
    long withoutEchoes = place;
    long words = place;
    IntStream.Builder numbers = IntStream.builder();
    for (int at = 0; at < tokens.size(); at++) {
      boolean word = tokens.type(at) == Tokenizer.Type.WORD;
      if (!echoes.get(at)) {
        withoutEchoes = Hashes.mix(withoutEchoes, tokens.hash(at));
        words = word ? Hashes.mix(words, tokens.hash(at)) : words;
      } else if (!echoes.get(at + 1)) {
        withoutEchoes = Hashes.mix(withoutEchoes, 0);
        // A lone number may match the address by chance.
        words = word || (at > 0 && echoes.get(at - 1)) ? Hashes.mix(words, 0) : words;
      }
      if (!word && !echoes.get(at)) {
        numbers.add(tokens.hash(at));
      }
    }
    long written = Hashes.mix(place, Hashes.ofVisible(block.text()));
    return new Form(block, written, withoutEchoes, words, numbers.build().toArray());
  }

  /** A link to the page itself is the same on every page. */
  private static String placeOf(Block block, PageUrl page) {
    if (block.kind() != Block.Kind.LINK) {
      return block.target();
    }
    String address = block.address().replaceFirst("(?s)[?;#].*", "");
    return address.equals(page.path()) || address.equals(page.origin() + page.path())
        ? ""
        : address;
  }
}
