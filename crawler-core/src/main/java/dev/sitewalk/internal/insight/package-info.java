/** Internal: what can be learned from a stored crawl, for comparisons, reports and {@code why}. */
@NullMarked
package dev.sitewalk.internal.insight;

import org.jspecify.annotations.NullMarked;
