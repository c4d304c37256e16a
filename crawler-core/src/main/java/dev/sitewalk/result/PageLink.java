package dev.sitewalk.result;

/**
 * A link, or an image, as a page holds it. Without an audit only its source, its target and whether
 * it is content are known, and the rest is empty.
 *
 * @param source the page's address
 * @param target where it leads, before any redirect and without its fragment
 * @param href as it is written
 * @param text its words, or else an image's alt, up to 300 characters
 * @param rel as it is written
 */
public record PageLink(
    String source, String target, String href, String text, String rel, Place place) {}
