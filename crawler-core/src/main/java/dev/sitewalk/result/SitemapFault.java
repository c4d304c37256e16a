package dev.sitewalk.result;

import dev.sitewalk.text.Message;

/**
 * Something wrong with a sitemap.
 *
 * @param message what is wrong and how to fix it
 * @param warning whether search engines put up with it
 */
public record SitemapFault(String file, int line, Message message, boolean warning) {}
