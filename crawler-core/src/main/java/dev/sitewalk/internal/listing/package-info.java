/** Internal: which pages are listed, and why the others are not. */
@NullMarked
package dev.sitewalk.internal.listing;

import org.jspecify.annotations.NullMarked;
