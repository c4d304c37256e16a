package dev.sitewalk.result;

/**
 * What a page says of itself, besides its title. What it lacks is empty.
 *
 * @param heading its first {@code h1}
 * @param words how many its content has
 * @param language as its {@code lang} states it
 * @param selfCanonical whether it names itself as canonical
 */
public record Synopsis(
    String description, String heading, int words, String language, boolean selfCanonical) {
  /** Of a URL that gave no HTML page. */
  public static final Synopsis NONE = new Synopsis("", "", 0, "", false);
}
