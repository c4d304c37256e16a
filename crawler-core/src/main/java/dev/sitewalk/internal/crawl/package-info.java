/** Internal: the crawl itself. Start at {@link dev.sitewalk.internal.crawl.CrawlLoop}. */
@NullMarked
package dev.sitewalk.internal.crawl;

import org.jspecify.annotations.NullMarked;
