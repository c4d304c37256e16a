package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes a page's own address out of its text, as a path or in words: {@code /old-offer}, "Old
 * offer".
 */
public final class Echo {
  private static final Pattern EXTENSION = Pattern.compile("\\.[a-zA-Z]\\w{0,4}$");
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** As written and decoded, the longest first. */
  private final List<String> paths;

  private final List<List<String>> phrases;

  public Echo(PageUrl url) {
    String path = Escapes.decode(url.path());
    this.paths =
        url.pathAndQuery().equals("/")
            ? List.of()
            : Stream.of(url.pathAndQuery(), Escapes.decode(url.pathAndQuery()), url.path(), path)
                .filter(text -> text.length() > 1)
                .map(Echo::lower)
                .distinct()
                .toList();
    String name = path.substring(path.lastIndexOf('/', path.length() - 2) + 1);
    this.phrases =
        Stream.of(path, name, EXTENSION.matcher(name).replaceFirst(""))
            .map(Echo::words)
            .filter(words -> !words.isEmpty())
            .distinct()
            .toList();
  }

  /** Returns the words of the path's last segment, less its extension. */
  public List<String> name() {
    return phrases.isEmpty() ? List.of() : phrases.get(phrases.size() - 1);
  }

  /** Returns false if the text surely holds no form of the address. */
  boolean mayBeIn(String text) {
    if (paths.isEmpty()) {
      return false;
    }
    String lower = lower(text);
    for (List<String> phrase : phrases) {
      if (lower.contains(phrase.get(phrase.size() - 1))) {
        return true;
      }
    }
    return lower.contains(paths.get(0)) || lower.indexOf('%') >= 0;
  }

  /** Returns the text in lower case, less the first form of the address that it holds. */
  public String removeFrom(String text) {
    String lower = lower(text);
    for (String path : paths) {
      if (lower.contains(path)) {
        return lower.replace(path, " ");
      }
    }
    for (List<String> phrase : phrases) {
      String rest = without(lower, phrase);
      if (rest.length() != lower.length()) {
        return rest;
      }
    }
    return lower;
  }

  /** Returns the runs of letters and digits, in lower case. */
  public static List<String> words(String text) {
    return SEPARATORS.splitAsStream(lower(text)).filter(word -> !word.isEmpty()).toList();
  }

  private static String without(String text, List<String> phrase) {
    StringBuilder rest = new StringBuilder();
    int kept = 0;
    for (int at = text.indexOf(phrase.get(0));
        at >= 0;
        at = text.indexOf(phrase.get(0), Math.max(at + 1, kept))) {
      int end = endOf(phrase, text, at);
      if (end > 0 && !isInWord(text, at - 1) && !isInWord(text, end)) {
        rest.append(text, kept, at);
        kept = end;
      }
    }
    return kept == 0 ? text : rest.append(text, kept, text.length()).toString();
  }

  /** Returns 0 unless the words follow each other from here. */
  private static int endOf(List<String> phrase, String text, int from) {
    int at = from;
    for (String word : phrase) {
      while (at < text.length() && !Character.isLetterOrDigit(text.charAt(at))) {
        at++;
      }
      if (!text.startsWith(word, at)) {
        return 0;
      }
      at += word.length();
    }
    return at;
  }

  /** Scripts that put no spaces between words begin at U+2E80. */
  private static boolean isInWord(String text, int at) {
    return at >= 0
        && at < text.length()
        && text.charAt(at) < '\u2E80'
        && Character.isLetterOrDigit(text.charAt(at));
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
