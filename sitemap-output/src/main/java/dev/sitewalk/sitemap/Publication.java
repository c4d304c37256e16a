package dev.sitewalk.sitemap;

import java.nio.file.Path;
import java.util.List;

/**
 * What {@link SitemapWriter#publish} left in the folder.
 *
 * @param urls how many entries the sitemap holds
 * @param files all its files, each index before its parts
 * @param changed whether any file was written or removed; files that were already right are not
 *     touched
 * @param sitemapUrls the addresses to give search engines, as in robots.txt's {@code Sitemap:}
 *     lines
 */
public record Publication(long urls, List<Path> files, boolean changed, List<String> sitemapUrls) {}
