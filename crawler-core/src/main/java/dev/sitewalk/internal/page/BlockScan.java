package dev.sitewalk.internal.page;

import dev.sitewalk.internal.model.Block;
import dev.sitewalk.internal.model.Block.Within;
import dev.sitewalk.internal.model.Indentation;
import dev.sitewalk.internal.model.LinkTarget;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.model.Slot;
import dev.sitewalk.internal.text.Characters;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.CacheBusters;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one region of a page into {@link Block}s. What is past its limits becomes one block. */
final class BlockScan {
  private static final int MAX_BLOCKS = 4000;
  private static final int MAX_CHARACTERS = 300_000;

  final List<Part> indentations = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder linkText = new StringBuilder();
  private @Nullable LinkTarget href;
  private long stored;
  private int characters;
  private int words;
  private long overflow;
  private long letters = Hashes.SEED;
  private long images;

  /** Whether the scan is within a form for logging in or writing. */
  boolean inForm;

  /** Adds text that a visitor reads, and counts it in the same pass that hashes it. */
  void addVisible(String run) {
    long hash = letters;
    int visible = 0;
    boolean inWord = false;
    for (int at = 0; at < run.length(); at++) {
      char c = run.charAt(at);
      if (c <= ' ' || c == '\u00a0') {
        inWord = false;
        continue;
      }
      hash = Hashes.add(hash, c);
      visible++;
      // Chinese and Japanese have no spaces, so each character counts as a word.
      if ((!inWord || Characters.isIdeograph(c)) && Characters.isLetterOrDigit(c)) {
        words++;
        inWord = !Characters.isIdeograph(c);
      }
    }
    letters = hash;
    characters += visible;
    StringBuilder block = href == null ? text : linkText;
    if (visible > 0 || !block.isEmpty()) {
      block.append(run);
    }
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
      add(Part.Kind.TEXT, text.toString(), LinkTarget.NONE, slot);
    }
    text.setLength(0);
  }

  void addIndentation(Indentation indentation) {
    Part part = indentation.part();
    if (part != null && overflow == 0) {
      indentations.add(part);
    }
  }

  void startLink(LinkTarget href, Slot slot) {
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

  void addLink(String href, String label, Slot slot) {
    startLink(new LinkTarget(Hrefs.withoutFragment(href)), slot);
    addText(label);
    endLink(slot);
  }

  void addImage(String source, Slot slot) {
    images += Hashes.of(CacheBusters.without(source));
    add(Part.Kind.IMAGE, "", new LinkTarget(source), slot);
  }

  List<Block> finish(String title) {
    endLink(Slot.TOP);
    endText(Slot.TOP);
    if (overflow != 0) {
      blocks.add(Block.of(Part.Kind.TEXT, Long.toHexString(overflow)));
    }
    if (!title.isEmpty()) {
      blocks.add(0, Block.of(Part.Kind.TITLE, title));
    }
    return blocks;
  }

  private void add(Part.Kind kind, String written, LinkTarget address, Slot slot) {
    boolean linked = kind == Part.Kind.IMAGE && href != null;
    Within within = inForm ? Within.FORM : linked ? Within.LINK : Within.CONTENT;
    stored += written.length() + address.written.length();
    if (blocks.size() < MAX_BLOCKS && stored <= MAX_CHARACTERS) {
      blocks.add(new Block(kind, written, address, slot, within));
    } else {
      overflow +=
          Hashes.mix(Hashes.ofVisible(written), CacheBusters.without(address.written).hashCode());
    }
  }

  private static boolean hasWord(StringBuilder text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > ' ' && (Character.isLetterOrDigit(c) || c >= '\u2600' || Characters.isCurrency(c))) {
        return true;
      }
    }
    return false;
  }
}
