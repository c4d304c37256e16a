package dev.sitewalk.internal.page;

import java.util.ArrayList;
import java.util.List;

/**
 * How far the lines of preformatted texts are indented. Other white space is no content, but in
 * code this is.
 */
final class Indentations {
  private final List<Part> parts = new ArrayList<>();

  void add(String text) {
    long words = Hashes.SEED;
    long indents = 0;
    int indent = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n') {
        indent = 0;
      } else if (c <= ' ' || c == '\u00a0') {
        indent += indent < 0 ? 0 : 1;
      } else {
        indents = indent > 0 ? Hashes.mix(indents, words + indent) : indents;
        words = Hashes.add(words, c);
        indent = -1;
      }
    }
    if (text.indexOf('\n') >= 0) {
      parts.add(Part.of(Part.Kind.INDENTATION, words, indents));
    }
  }

  /** Such a part keeps its place for as long as the text is the same. */
  List<Part> parts() {
    return parts;
  }
}
