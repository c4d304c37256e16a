package dev.sitewalk.internal.model;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Where a block stands: the way through the markup to the element around it. */
public record Slot(@Nullable Slot outer, String tag, String classes, int hash) {
  public static final Slot TOP = new Slot(null, "", "", 0);

  private static final Pattern CSS_NAME = Pattern.compile("[a-zA-Z_][a-zA-Z_-]{0,60}");
  private static final int STEPS_OF_A_SELECTOR = 4;

  public Slot enter(Element element, String tag) {
    // The classes of html and body tell pages apart, not places.
    boolean plain = element.attributesSize() == 0 || tag.equals("html") || tag.equals("body");
    String named = plain ? "" : element.attributes().get("class").trim();
    return new Slot(this, tag, named, 31 * hash + tag.hashCode() + firstClass(named));
  }

  public Slot leave() {
    return requireNonNullElse(outer, TOP);
  }

  /**
   * Returns a CSS selector for a block of this slot. An element without a class is told from its
   * neighbours by a word of its text, or by having none; with no text either, it has no selector.
   */
  String selector(String text) {
    Deque<String> steps = new ArrayDeque<>();
    for (Slot at = this; at.outer != null && steps.size() < STEPS_OF_A_SELECTOR; at = at.outer) {
      steps.push(at.step());
      if (!at.step().equals(at.tag) || at.tag.equals("main") || at.tag.equals("body")) {
        break;
      }
    }
    String path = String.join(" > ", steps);
    if (!step().equals(tag)) {
      return path;
    }
    List<String> words = List.of(text.split("\\P{L}+", -1));
    String word =
        Collections.max(words.subList(0, Math.min(11, words.size())), comparingInt(String::length));
    String test = word.isEmpty() ? ":matches(^\\PL+$)" : ":contains(" + word + ")";
    return text.isEmpty() || path.isEmpty() ? "" : path + test;
  }

  private String step() {
    String name = StringUtils.substringBefore(classes, ' ');
    return CSS_NAME.matcher(name).matches() ? tag + "." + name : tag;
  }

  /** Later classes, and numbers, mostly name the item rather than the place. */
  private static int firstClass(String classes) {
    int hash = 0;
    for (int i = 0; i < classes.length() && classes.charAt(i) != ' '; i++) {
      char c = classes.charAt(i);
      hash = c <= '9' && c >= '0' ? hash : 31 * hash + c;
    }
    return hash;
  }
}
