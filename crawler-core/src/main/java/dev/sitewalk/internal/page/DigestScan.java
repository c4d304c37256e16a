package dev.sitewalk.internal.page;

import dev.sitewalk.internal.page.PageDigest.Feature;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes a {@link PageDigest} of a page's blocks. */
final class DigestScan {
  private static final int PHRASE_WORDS = 5;

  /**
   * Of so many phrases in a row, the one with the lowest hash is kept, so two pages keep the same
   * ones of a text that they share (Schleimer, Wilkerson and Aiken, "Winnowing").
   */
  private static final int WINDOW = 8;

  private static final int LETTERS_OF_PROSE = 24;
  private static final int MAX_FEATURES = 256;
  private static final int MAX_TITLE_WORDS = 32;

  /** So many linked images are a list's thumbnails, which belong to the pages that they lead to. */
  private static final int THUMBNAILS = 3;

  /** A page with more blocks is no message, so its links need not be read for echoes. */
  private static final int BLOCKS_OF_A_MESSAGE = 200;

  private final PageUrl url;
  private final List<Block> steady;
  private final Tokenizer tokens;
  private final AddressWords address;

  /** Whether the dates on the page only echo its address. */
  private final boolean dated;

  private final IntStream.Builder features = IntStream.builder();
  private final IntStream.Builder wordings = IntStream.builder();
  private long gist;
  private int links;
  private int characters;

  /** {@code varying} are the slots whose blocks differ on every load, and are passed over. */
  DigestScan(PageUrl url, String lang, List<Block> blocks, Set<Integer> varying) {
    this.url = url;
    this.tokens = new Tokenizer(CalendarWords.of(lang));
    this.address = new AddressWords(url, tokens);
    this.dated =
        address.isDated()
            || (address.hasLoneYear()
                && blocks.stream().anyMatch(block -> tokens.read(block.text()).namesMonthOrDay()));
    this.steady =
        varying.isEmpty()
            ? blocks
            : blocks.stream().filter(block -> !varying.contains(block.slot())).toList();
    boolean thumbnails =
        steady.stream().filter(block -> block.within() == Block.Within.LINK).count() >= THUMBNAILS;
    steady.forEach(block -> add(block, thumbnails));
    // A wall is known by all that it says, whatever has been learned of the page.
    for (Block block : varying.isEmpty() ? List.<Block>of() : blocks) {
      gist +=
          varying.contains(block.slot()) && block.within() != Block.Within.FORM ? gistOf(block) : 0;
    }
  }

  /** {@code headline} is the page's title and first heading. */
  PageDigest digest(String headline, long identity) {
    return new PageDigest(
        identity,
        wordings.build().distinct().sum(),
        links,
        characters,
        titleWords(headline.isBlank() ? firstText(steady) : headline),
        sample(features.build().toArray()));
  }

  /** Returns the {@link Gist} of its texts and its links' texts, which is never 0. */
  long gist() {
    return gist | 1;
  }

  private void add(Block block, boolean thumbnails) {
    if (block.within() == Block.Within.FORM
        || (thumbnails && block.within() == Block.Within.LINK)) {
      return;
    }
    switch (block.kind()) {
      case TEXT -> addText(block.text());
      case LINK -> addLink(block);
      case IMAGE -> features.add(Feature.IMAGE.mark(Hashes.of(block.target())));
      case TITLE -> {}
    }
  }

  /** A link for sharing has the page's address in its query, so no outside query counts. */
  private void addLink(Block link) {
    gist += steady.size() > BLOCKS_OF_A_MESSAGE ? Hashes.ofVisible(link.text()) : gistOf(link);
    if (!link.target().startsWith("http://") && !link.target().startsWith("https://")) {
      return;
    }
    int query = link.target().indexOf('?');
    String place = query < 0 ? link.target() : link.target().substring(0, query);
    if (place.startsWith(url.origin())) {
      links +=
          place.equals(url.origin() + url.path()) ? 0 : Long.hashCode(Hashes.of(link.target()));
    } else if (place.indexOf('/', "https://".length()) > 0
        && !SameSite.twins(url, PageUrl.ofNormalised(place))) {
      features.add(
          Feature.OUTSIDE_LINK.mark(Hashes.mix(Hashes.of(place), Hashes.ofVisible(link.text()))));
    }
  }

  private void addText(String text) {
    characters += text.strip().length();
    tokens.read(text);
    if (dated && tokens.isRowOfDays()) {
      return;
    }
    BitSet echoes = address.echoesIn(tokens);
    gist += Gist.of(tokens, echoes);
    int wording = 0;
    for (int from = 0, to = 1; from < tokens.size(); from = to++) {
      Tokenizer.Type type = tokens.type(from);
      if (echoes.get(from) || (type == Tokenizer.Type.DATE && dated)) {
        continue;
      }
      while ((type == Tokenizer.Type.WORD || type == Tokenizer.Type.DATE)
          && to < tokens.size()
          && tokens.type(to) == type
          && !echoes.get(to)) {
        to++;
      }
      long run = hash(from, to);
      wording = Long.hashCode(Hashes.mix(wording, run));
      if (type == Tokenizer.Type.WORD) {
        addWords(from, to, run);
      } else if (type == Tokenizer.Type.FIGURE
          || (type == Tokenizer.Type.DATE && !address.hasNumber())) {
        // The word before it says what it is.
        boolean named = from > 0 && tokens.type(from - 1) == Tokenizer.Type.WORD;
        features.add(Feature.FIGURE.mark(Hashes.mix(run, named ? tokens.hash(from - 1) : 0)));
      }
    }
    wordings.add(wording);
  }

  private long gistOf(Block block) {
    return Gist.of(tokens.read(block.text()), address.echoesIn(tokens));
  }

  private void addWords(int from, int to, long whole) {
    int letters = 0;
    for (int at = from; at < to; at++) {
      letters += tokens.length(at);
    }
    if (letters < LETTERS_OF_PROSE || to - from <= PHRASE_WORDS) {
      features.add((letters < LETTERS_OF_PROSE ? Feature.LABEL : Feature.PROSE).mark(whole));
      return;
    }
    long[] phrases = new long[to - from - PHRASE_WORDS + 1];
    Arrays.setAll(phrases, at -> hash(from + at, from + at + PHRASE_WORDS));
    for (int start = 0, kept = -1; start == 0 || start + WINDOW <= phrases.length; start++) {
      int end = Math.min(phrases.length, start + WINDOW);
      int least = kept < start ? start : kept;
      for (int at = kept < start ? start : end - 1; at < end; at++) {
        least = phrases[at] < phrases[least] ? at : least;
      }
      if (least != kept) {
        features.add(Feature.PROSE.mark(phrases[least]));
        kept = least;
      }
    }
  }

  private long hash(int from, int to) {
    long hash = 0;
    for (int at = from; at < to; at++) {
      hash = Hashes.mix(hash, tokens.hash(at));
    }
    return hash;
  }

  private int[] titleWords(String headline) {
    tokens.read(headline);
    BitSet echoes = address.echoesIn(tokens);
    return IntStream.range(0, tokens.size())
        .filter(at -> tokens.type(at) != Tokenizer.Type.DATE || !dated)
        .map(
            at ->
                (tokens.hash(at) & ~PageDigest.MARKS)
                    | (echoes.get(at) ? PageDigest.ECHO : 0)
                    | (tokens.type(at) == Tokenizer.Type.WORD ? 0 : PageDigest.NUMBER))
        .distinct()
        .limit(MAX_TITLE_WORDS)
        .toArray();
  }

  private static String firstText(List<Block> blocks) {
    return blocks.stream()
        .filter(block -> block.kind() == Block.Kind.TEXT)
        .map(Block::text)
        .findFirst()
        .orElse("");
  }

  /** Keeps the features with the lowest hashes, each once, in their order. */
  private static int[] sample(int[] all) {
    int[] sorted = all.clone();
    Arrays.sort(sorted);
    int distinct = 0;
    for (int at = 0; at < sorted.length && distinct < MAX_FEATURES; at++) {
      if (distinct == 0 || sorted[at] != sorted[distinct - 1]) {
        sorted[distinct++] = sorted[at];
      }
    }
    BitSet taken = new BitSet(distinct);
    int[] kept = new int[distinct];
    int size = 0;
    for (int feature : all) {
      int place = Arrays.binarySearch(sorted, 0, distinct, feature);
      if (place >= 0 && !taken.get(place)) {
        taken.set(place);
        kept[size++] = feature;
      }
    }
    return kept;
  }
}
