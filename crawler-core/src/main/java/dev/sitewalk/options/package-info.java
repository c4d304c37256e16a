/** A crawl's settings. */
@NullMarked
package dev.sitewalk.options;

import org.jspecify.annotations.NullMarked;
