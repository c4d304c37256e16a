/**
 * Internal: asking for one URL and reading its answer, and loading it again where that shows
 * something.
 */
@NullMarked
package dev.sitewalk.internal.visit;

import org.jspecify.annotations.NullMarked;
