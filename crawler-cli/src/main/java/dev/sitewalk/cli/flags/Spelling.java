package dev.sitewalk.cli.flags;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggestions for mistyped names. */
public final class Spelling {
  private Spelling() {}

  /**
   * Returns the end of a sentence: the nearest name as a question, or a full stop if none is near.
   */
  public static String didYouMean(String typed, Collection<String> names) {
    return names.stream()
        .filter(name -> distance(typed, name) <= Math.max(2, typed.length() / 3))
        .sorted()
        .min(Comparator.comparingInt(name -> distance(typed, name)))
        .map(name -> "; did you mean " + name + "?")
        .orElse(".");
  }

  /**
   * Counts edits, ignoring case. A name that holds all that was typed is nearer than its length
   * alone would make it.
   */
  private static int distance(String typed, String name) {
    String one = typed.toLowerCase(Locale.ROOT);
    String other = name.toLowerCase(Locale.ROOT);
    int edits = LevenshteinDistance.getDefaultInstance().apply(one, other);
    return one.length() > 3 && other.contains(one) ? Math.min(edits, 2) : edits;
  }
}
