package dev.sitewalk.result;

/**
 * A URL whose latest change a search engine has not been told of.
 *
 * @param removed whether the site has taken it away, rather than added or changed it
 */
public record PendingUrl(String url, boolean removed) {}
