/** The library's front door. Start at {@link dev.sitewalk.Crawler}. */
@NullMarked
package dev.sitewalk;

import org.jspecify.annotations.NullMarked;
