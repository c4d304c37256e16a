/** Internal: which pages are listed and why not, and publishing them. */
@NullMarked
package dev.sitewalk.internal.listing;

import org.jspecify.annotations.NullMarked;
