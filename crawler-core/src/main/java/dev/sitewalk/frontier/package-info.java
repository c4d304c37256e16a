/** The order of a crawl, for those who bring their own. */
@NullMarked
package dev.sitewalk.frontier;

import org.jspecify.annotations.NullMarked;
