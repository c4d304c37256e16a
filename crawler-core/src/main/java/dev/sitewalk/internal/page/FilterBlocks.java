package dev.sitewalk.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.internal.url.PageUrl;
import java.net.URLDecoder;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The pieces of a page whose URL combines two or more filter values. If all of them were seen
 * elsewhere, the page only sorts or selects what others show.
 */
final class FilterBlocks {

  private static final int MAX_BLOCKS = 1000;

  private static final Pattern WORD = Pattern.compile("\\p{L}+");

  private final Set<String> echoed = new HashSet<>();
  private final Set<Integer> hashes = new LinkedHashSet<>();

  private FilterBlocks(String query) {
    WORD.matcher(URLDecoder.decode(query, UTF_8).toLowerCase(Locale.ROOT))
        .results()
        .forEach(word -> echoed.add(word.group()));
  }

  /** Returns null for a URL that is no such combination. */
  static @Nullable FilterBlocks of(PageUrl url) {
    String query = url.query();
    return query != null && url.queryValues() >= 2 ? new FilterBlocks(query) : null;
  }

  /**
   * Counts and the filters' own names are left out: "12 results for red, large" says nothing new.
   */
  void addText(String run) {
    long hash = 0;
    for (Matcher words = WORD.matcher(run.toLowerCase(Locale.ROOT)); words.find(); ) {
      if (!echoed.contains(words.group())) {
        hash = Hashes.mix(hash, Hashes.of(words.group()));
      }
    }
    add(hash);
  }

  void add(long hash) {
    if (hashes.size() <= MAX_BLOCKS) {
      hashes.add(Long.hashCode(hash));
    }
  }

  /** Returns none if there were too many to judge the page by. */
  List<Integer> hashes() {
    return hashes.size() > MAX_BLOCKS ? List.of() : List.copyOf(hashes);
  }
}
