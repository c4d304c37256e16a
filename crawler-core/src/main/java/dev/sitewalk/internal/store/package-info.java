/** Internal: all crawl state, in SQLite. No SQL is written outside this package. */
@NullMarked
package dev.sitewalk.internal.store;

import org.jspecify.annotations.NullMarked;
