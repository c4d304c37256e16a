/** Writes sitemaps from any data. Start at {@link dev.sitewalk.sitemap.SitemapWriter}. */
@NullMarked
package dev.sitewalk.sitemap;

import org.jspecify.annotations.NullMarked;
