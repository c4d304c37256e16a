/** Internal: the built-in frontiers. */
@NullMarked
package dev.sitewalk.internal.order;

import org.jspecify.annotations.NullMarked;
