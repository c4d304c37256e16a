package dev.sitewalk.result;

/**
 * A page's link to a URL, or to a redirect that leads there.
 *
 * @param source the page's address
 * @param followed false if the link or the page is nofollow
 */
public record Inlink(String source, boolean followed) {}
