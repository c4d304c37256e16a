/** Internal: the crawl itself. Start at {@code CrawlLoop}. */
@NullMarked
package dev.sitewalk.internal.crawl;

import org.jspecify.annotations.NullMarked;
