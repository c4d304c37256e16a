/** What each crawl strategy reaches on the same budget. */
@NullMarked
package dev.sitewalk.compare;

import org.jspecify.annotations.NullMarked;
