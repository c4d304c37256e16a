package dev.sitewalk.internal.model;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import dev.sitewalk.internal.model.PageDigest.Feature;
import dev.sitewalk.internal.text.AddressWords;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.text.Tokenizer;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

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

  private final PageContent page;
  private final String origin;
  private final String self;
  private final Set<Integer> varying;
  private final Tokenizer tokens;
  private final AddressWords address;
  private final boolean thumbnails;

  /** Whether the dates on the page only echo its address. */
  private final boolean dated;

  private final IntArrayList features = new IntArrayList(64);

  /** The features and texts so far. A repeated one, such as "No events", counts once. */
  private final IntHashSet seen;

  private String firstText = "";
  private long wordingHash;
  private int wording;
  private int links;
  private int characters;

  /** {@code varying} are the slots whose blocks differ on every load, and are passed over. */
  DigestScan(PageContent page, Tokenizer tokens, Set<Integer> varying) {
    this.page = page;
    this.origin = page.url().origin();
    this.self = origin + page.url().path();
    this.varying = varying;
    this.seen = new IntHashSet(64 + page.blocks().size());
    this.tokens = tokens;
    this.address = new AddressWords(page.url(), tokens);
    Predicate<Block> namesDate = block -> tokens.read(block.text()).namesDate();
    this.dated =
        address.isDated() || (address.hasLoneYear() && page.blocks().stream().anyMatch(namesDate));
    int linkedImages = 0;
    for (Block block : page.blocks()) {
      linkedImages += block.within() == Block.Within.LINK ? 1 : 0;
    }
    this.thumbnails = linkedImages >= THUMBNAILS;
  }

  /** Takes the block whose text the tokenizer has just read. */
  void add(Block block) {
    boolean thumbnail = thumbnails && block.within() == Block.Within.LINK;
    if (thumbnail || block.within() == Block.Within.FORM || block.kind() == Part.Kind.TITLE) {
      return;
    }
    // This hash includes varying slots, so that a firewall's page has the same one at every URL.
    wordingHash += address.markEchoes(tokens).wordingHash();
    if (!varying.isEmpty() && varying.contains(block.slot())) {
      return;
    }
    switch (block.kind()) {
      case TEXT -> addText(block.text());
      case LINK -> addLink(block.target().resolved());
      default -> add(Feature.IMAGE, Hashes.of(block.target().resolved()));
    }
  }

  /** {@code headline} is the page's title and first heading. */
  PageDigest finish(String headline, long identity) {
    // Of too many features those with low hashes are kept, so that two pages keep the same ones.
    long limit = ((long) MAX_FEATURES << Integer.SIZE) / Math.max(1, features.size());
    features.removeAll(feature -> Integer.toUnsignedLong(feature) >= limit);
    int[] title = titleWords(headline.isBlank() ? firstText : headline);
    return new PageDigest(identity, wording, links, characters, title, features.toArray());
  }

  /** Returns the {@link Tokenizer#wordingHash} of its texts and links, which is never 0. */
  long wordingHash() {
    return wordingHash | 1;
  }

  /** A link for sharing has the page's address in its query, so no outside query counts. */
  private void addLink(String target) {
    String place = StringUtils.substringBefore(target, '?');
    if (place.startsWith(origin)) {
      links += place.equals(self) ? 0 : Hashes.shorten(target.hashCode());
    } else if ((place.startsWith("http://") || place.startsWith("https://"))
        && place.indexOf('/', "https://".length()) > 0
        && !SameSite.twins(page.url(), PageUrl.ofNormalised(place))) {
      add(Feature.OUTSIDE_LINK, Hashes.mix(Hashes.of(place), tokens.hashOfAll()));
    }
  }

  private void addText(String text) {
    firstText = firstText.isEmpty() ? text : firstText;
    characters += text.strip().length();
    if (dated && tokens.isRowOfDays()) {
      return;
    }
    int hash = 0;
    for (int from = 0, to = 1; from < tokens.size(); from = to++) {
      Tokenizer.Type type = tokens.type(from);
      if (tokens.isEcho(from) || (type == Tokenizer.Type.DATE && dated)) {
        continue;
      }
      boolean joins = type == Tokenizer.Type.WORD || type == Tokenizer.Type.DATE;
      while (joins && to < tokens.size() && tokens.type(to) == type && !tokens.isEcho(to)) {
        to++;
      }
      long run = tokens.hash(from, to);
      hash = Long.hashCode(Hashes.mix(hash, run));
      if (type == Tokenizer.Type.WORD) {
        addWords(from, to, run);
      } else if (type == Tokenizer.Type.FIGURE
          || (type == Tokenizer.Type.DATE && !address.hasNumber())) {
        // The word before it says what it is.
        boolean named = from > 0 && tokens.type(from - 1) == Tokenizer.Type.WORD;
        add(Feature.FIGURE, Hashes.mix(run, named ? tokens.hash(from - 1) : 0));
      }
    }
    wording += seen.add(hash) ? hash : 0;
  }

  private void add(Feature type, long hash) {
    int feature = type.mark(hash);
    if (seen.add(feature)) {
      features.add(feature);
    }
  }

  private void addWords(int from, int to, long whole) {
    int letters = 0;
    for (int at = from; at < to && letters < LETTERS_OF_PROSE; at++) {
      letters += tokens.length(at);
    }
    if (letters < LETTERS_OF_PROSE || to - from <= PHRASE_WORDS) {
      add(letters < LETTERS_OF_PROSE ? Feature.LABEL : Feature.PROSE, whole);
      return;
    }
    long[] phrases = new long[to - from - PHRASE_WORDS + 1];
    for (int at = 0; at < phrases.length; at++) {
      phrases[at] = tokens.hash(from + at, from + at + PHRASE_WORDS);
    }
    for (int start = 0, kept = -1; start == 0 || start + WINDOW <= phrases.length; start++) {
      int end = Math.min(phrases.length, start + WINDOW);
      int least = kept < start ? start : kept;
      for (int at = kept < start ? start : end - 1; at < end; at++) {
        least = phrases[at] < phrases[least] ? at : least;
      }
      if (least != kept) {
        add(Feature.PROSE, phrases[least]);
        kept = least;
      }
    }
  }

  private int[] titleWords(String headline) {
    address.markEchoes(tokens.read(headline));
    IntArrayList words = new IntArrayList(MAX_TITLE_WORDS);
    for (int at = 0; at < tokens.size() && words.size() < MAX_TITLE_WORDS; at++) {
      int word =
          (tokens.hash(at) & ~PageDigest.MARKS)
              | (tokens.isEcho(at) ? PageDigest.ECHO : 0)
              | (tokens.type(at) == Tokenizer.Type.WORD ? 0 : PageDigest.NUMBER);
      if ((tokens.type(at) != Tokenizer.Type.DATE || !dated) && !words.contains(word)) {
        words.add(word);
      }
    }
    return words.toArray();
  }
}
