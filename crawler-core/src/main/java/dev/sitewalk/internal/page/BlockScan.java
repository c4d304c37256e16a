package dev.sitewalk.internal.page;

import dev.sitewalk.internal.model.Block;
import dev.sitewalk.internal.model.Indentation;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.model.Slot;
import dev.sitewalk.internal.text.Characters;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.CacheBusters;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one region of a page into {@link Block}s. What is past its limits becomes one last block.
 */
final class BlockScan {
  private static final int MAX_BLOCKS = 4000;
  private static final int MAX_CHARACTERS = 300_000;

  private final List<Part> indentations = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder linkText = new StringBuilder();
  private @Nullable String href;
  private int stored;
  private int characters;
  private int words;

  private long overflow;
  private long letters = Hashes.SEED;
  private long images;
  private boolean inForm;

  /** Adds text that a visitor reads, and counts it in the same pass that hashes it. */
  void addVisible(String run) {
    (href == null ? text : linkText).append(run);
    long hash = letters;
    boolean inWord = false;
    for (int at = 0; at < run.length(); at++) {
      char c = run.charAt(at);
      if (c <= ' ' || c == '\u00a0') {
        inWord = false;
        continue;
      }
      hash = Hashes.add(hash, c);
      characters++;
      // Chinese and Japanese have no spaces, so each character counts as a word.
      if ((!inWord || Characters.isIdeograph(c)) && Characters.isLetterOrDigit(c)) {
        words++;
        inWord = !Characters.isIdeograph(c);
      }
    }
    letters = hash;
  }

  /** Returns how much a visitor reads, less white space. */
  int characters() {
    return characters;
  }

  int words() {
    return words;
  }

  /** Adds text that stands for something else, such as an icon's label. */
  void addText(String run) {
    (href == null ? text : linkText).append(run);
    letters = Hashes.addVisible(letters, run);
  }

  boolean isEmpty() {
    return characters == 0 && !hasImages();
  }

  boolean hasImages() {
    return images != 0;
  }

  /** Returns a hash of the text and the images, however they are cut into blocks. */
  long hash() {
    return Hashes.mix(letters, images);
  }

  /** Ends a run of text that stood in this slot. */
  void endText(Slot slot) {
    if (href != null) {
      linkText.append(' ');
    }
    if (hasWord(text)) {
      add(Part.Kind.TEXT, text.toString(), "", slot);
    }
    text.setLength(0);
  }

  void setInForm(boolean inForm) {
    this.inForm = inForm;
  }

  void addIndentation(Indentation indentation) {
    Part part = indentation.part();
    if (part != null && overflow == 0) {
      indentations.add(part);
    }
  }

  List<Part> indentations() {
    return indentations;
  }

  void startLink(String href, Slot slot) {
    endLink(slot);
    this.href = href;
  }

  void endLink(Slot slot) {
    if (href != null) {
      add(Part.Kind.LINK, linkText.toString(), href, slot);
      text.append(' ');
    }
    href = null;
    linkText.setLength(0);
  }

  void addImage(String source, Slot slot) {
    images += Hashes.of(CacheBusters.without(source));
    add(Part.Kind.IMAGE, "", source, slot);
  }

  List<Block> finish(String title) {
    endLink(Slot.TOP);
    endText(Slot.TOP);
    if (overflow != 0) {
      blocks.add(
          new Block(
              Part.Kind.TEXT, Long.toHexString(overflow), "", "", Slot.TOP, Block.Within.CONTENT));
    }
    if (!title.isEmpty()) {
      blocks.add(0, new Block(Part.Kind.TITLE, title, "", "", Slot.TOP, Block.Within.CONTENT));
    }
    return blocks;
  }

  private void add(Part.Kind kind, String written, String address, Slot slot) {
    Block.Within within =
        inForm
            ? Block.Within.FORM
            : kind == Part.Kind.IMAGE && href != null ? Block.Within.LINK : Block.Within.CONTENT;
    Block block = new Block(kind, written, address, "", slot, within);
    stored =
        (int)
            Math.min(
                Integer.MAX_VALUE,
                (long) stored + block.text().length() + block.address().length());
    if (blocks.size() < MAX_BLOCKS && stored <= MAX_CHARACTERS) {
      blocks.add(block);
    } else {
      overflow +=
          Hashes.mix(
              Hashes.ofVisible(block.text()), Hashes.of(CacheBusters.without(block.address())));
    }
  }

  private static boolean hasWord(CharSequence text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > ' '
          && (Character.isLetterOrDigit(c)
              || c >= '\u2600'
              || Character.getType(c) == Character.CURRENCY_SYMBOL)) {
        return true;
      }
    }
    return false;
  }
}
