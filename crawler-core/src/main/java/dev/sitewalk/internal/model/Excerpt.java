package dev.sitewalk.internal.model;

import dev.sitewalk.internal.text.Tokenizer;
import dev.sitewalk.internal.url.CacheBusters;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * The words of a {@link Part} that has just come to a page, to show what changed.
 *
 * @param value the part's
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
    Map<Integer, Integer> inPlace = new HashMap<>();
    SortedMap<Integer, List<Excerpt>> byRank = new TreeMap<>();

    for (Block block : wanted.isEmpty() ? List.<Block>of() : page.blocks()) {
      int first = scan.parts.size();
      tokens.read(block.text());
      scan.add(block);
      for (int at = first; at < scan.parts.size(); at++) {
        Part part = scan.parts.get(at);
        int turn =
            wanted.remove(part.value()) ? inPlace.merge(part.place(), 1, Integer::sum) : MOST;
        if (turn < MOST) {
          byRank
              .computeIfAbsent(2 * turn + (part.kind().isText() ? 0 : 1), rank -> new ArrayList<>())
              .add(of(block, part));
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
        cut(block.text().isBlank() ? CacheBusters.urlWithout(block.address()) : block.text());
    return new Excerpt(part.value(), text, block.where().selector(cut(block.text())));
  }
}
