/** Internal: URLs from lists, logs and other sitemaps. */
@NullMarked
package dev.sitewalk.internal.seed;

import org.jspecify.annotations.NullMarked;
