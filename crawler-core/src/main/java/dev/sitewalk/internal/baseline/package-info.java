/**
 * What is live now, read as the run before a crawl that has no state; and which of its pages a new
 * site loses.
 */
@NullMarked
package dev.sitewalk.internal.baseline;

import org.jspecify.annotations.NullMarked;
