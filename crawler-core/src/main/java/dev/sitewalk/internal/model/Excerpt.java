package dev.sitewalk.internal.model;

import com.carrotsearch.hppc.IntIntHashMap;
import dev.sitewalk.internal.text.Tokenizer;
import dev.sitewalk.internal.url.CacheBusters;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * The words of the {@link Part} with this value, which has just come to a page.
 *
 * @param selector finds its block in the page; empty if none is precise enough
 */
public record Excerpt(int value, String text, String selector) {
  private static final int MAX_CHARACTERS = 160;

  /** Which of them are the page's own is known only when the run is over. */
  private static final int MOST = 8;

  /** Returns some for the parts that came: one in each place first, and text before the rest. */
  public static List<Excerpt> of(PageContent page, List<Part> came) {
    Set<Integer> wanted = came.stream().map(Part::value).collect(Collectors.toSet());
    Tokenizer tokens = new Tokenizer(page.lang());
    PartsScan scan = new PartsScan(page, tokens);
    IntIntHashMap inPlace = new IntIntHashMap();
    SortedMap<Integer, List<Excerpt>> byRank = new TreeMap<>();
    for (Block block : wanted.isEmpty() ? List.<Block>of() : page.blocks()) {
      tokens.read(block.text());
      scan.add(block);
      for (Part part : scan.parts.takeAll()) {
        int turn = wanted.remove(part.value()) ? inPlace.addTo(part.place(), 1) : MOST;
        if (turn < MOST) {
          int rank = 2 * turn + (part.kind().isText() ? 0 : 1);
          byRank.computeIfAbsent(rank, key -> new ArrayList<>()).add(of(block, part));
        }
      }
    }
    return byRank.values().stream().flatMap(List::stream).limit(MOST).toList();
  }

  public static String cut(String text) {
    return Words.cut(StringUtils.normalizeSpace(text), MAX_CHARACTERS);
  }

  private static Excerpt of(Block block, Part part) {
    String text =
        cut(
            block.text().isBlank()
                ? CacheBusters.urlWithout(block.target().written)
                : block.text());
    return new Excerpt(part.value(), text, block.where().selector(cut(block.text())));
  }
}
