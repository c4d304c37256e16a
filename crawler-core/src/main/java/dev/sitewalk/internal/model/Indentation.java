package dev.sitewalk.internal.model;

import dev.sitewalk.internal.text.Hashes;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * How the lines of one preformatted text are nested, be it by tabs or by spaces. Other white space
 * is no content, but in code this is.
 */
public final class Indentation {
  private final Deque<Integer> openWidths = new ArrayDeque<>();
  private long words = Hashes.SEED;
  private long levels;
  private int lines;
  private int width;
  private boolean inLine;

  public void add(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n') {
        endLine();
      } else if (c <= ' ' || c == '\u00a0') {
        width++;
      } else {
        if (!inLine) {
          startLine();
        }
        words = Hashes.add(words, c);
      }
    }
  }

  public void endLine() {
    inLine = false;
    width = 0;
  }

  /** The part keeps its place for as long as the text is the same. One line has none. */
  public @Nullable Part part() {
    return lines < 2 ? null : Part.of(Part.Kind.ARRANGEMENT, words, Hashes.mix(levels, words));
  }

  /** What stands before the first line is the template's. */
  private void startLine() {
    inLine = true;
    int indent = lines++ == 0 ? 0 : width;
    while (!openWidths.isEmpty() && openWidths.element() >= indent) {
      openWidths.pop();
    }
    levels = openWidths.isEmpty() ? levels : Hashes.mix(levels, words + openWidths.size());
    openWidths.push(indent);
  }
}
