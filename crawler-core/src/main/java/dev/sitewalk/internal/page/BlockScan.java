package dev.sitewalk.internal.page;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one region of a page into {@link Block}s. What is past its limits becomes one last block.
 */
final class BlockScan {
  private static final int MAX_BLOCKS = 4000;
  private static final int MAX_CHARACTERS = 300_000;

  private final Pairings pairings = new Pairings();
  private final List<Part> indentations = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder linkText = new StringBuilder();
  private @Nullable String href;
  private int characters;
  private long overflow;
  private long cues;
  private boolean inForm;

  void addText(String run) {
    (href == null ? text : linkText).append(run);
  }

  /** Adds text that stands for something that a visitor sees, and that is not written out. */
  void addCue(String cue) {
    addText(cue);
    cues = Hashes.mix(cues, Hashes.ofVisible(cue));
  }

  void setInForm(boolean inForm) {
    this.inForm = inForm;
  }

  int cues() {
    return Long.hashCode(cues);
  }

  /**
   * Ends a run of text that stood in this slot, under this {@link Slots#label}. Returns whether
   * there was any.
   */
  boolean endText(int slot, int label) {
    if (href != null) {
      linkText.append(' ');
    }
    boolean any = hasWord(text);
    if (any) {
      add(Block.Kind.TEXT, text.toString(), "", slot);
      pair(slot, label, lastHash());
    }
    text.setLength(0);
    return any;
  }

  /** Notes that a text stands under a label, unless that is 0. */
  void pair(int slot, int label, int text) {
    if (label != 0 && overflow == 0) {
      pairings.add(slot, label, text);
    }
  }

  void addIndentation(Indentation indentation) {
    Part part = indentation.part();
    if (part != null && overflow == 0) {
      indentations.add(part);
    }
  }

  List<Part> arrangements() {
    return Stream.concat(pairings.parts().stream(), indentations.stream()).toList();
  }

  void startLink(String href, int slot) {
    endLink(slot);
    this.href = href;
  }

  /** Returns whether one was open. */
  boolean endLink(int slot) {
    boolean open = href != null;
    if (href != null) {
      add(Block.Kind.LINK, linkText.toString(), href, slot);
      text.append(' ');
    }
    href = null;
    linkText.setLength(0);
    return open;
  }

  int lastHash() {
    Block last = blocks.isEmpty() ? null : blocks.get(blocks.size() - 1);
    return last == null ? 0 : 31 * last.text().hashCode() + last.address().hashCode();
  }

  void addImage(String source, int slot) {
    add(Block.Kind.IMAGE, "", source, slot);
  }

  List<Block> finish(String title) {
    endLink(0);
    endText(0, 0);
    if (overflow != 0) {
      blocks.add(
          new Block(Block.Kind.TEXT, Long.toHexString(overflow), "", "", 0, Block.Within.CONTENT));
    }
    if (!title.isEmpty()) {
      blocks.add(0, new Block(Block.Kind.TITLE, title, "", "", 0, Block.Within.CONTENT));
    }
    return blocks;
  }

  private void add(Block.Kind kind, String words, String address, int slot) {
    Block.Within within =
        inForm
            ? Block.Within.FORM
            : kind == Block.Kind.IMAGE && href != null ? Block.Within.LINK : Block.Within.CONTENT;
    Block block = new Block(kind, words, address, "", slot, within);
    characters =
        (int)
            Math.min(
                Integer.MAX_VALUE,
                (long) characters + block.text().length() + block.address().length());
    if (blocks.size() < MAX_BLOCKS && characters <= MAX_CHARACTERS) {
      blocks.add(block);
    } else {
      overflow +=
          Hashes.mix(Hashes.ofVisible(block.text()), Hashes.of(Tokens.without(block.address())));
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
