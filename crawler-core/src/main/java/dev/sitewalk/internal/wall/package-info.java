/**
 * Answers that are about the crawler or the server's state, and not the page: knowing them, and
 * waiting them out.
 */
@NullMarked
package dev.sitewalk.internal.wall;

import org.jspecify.annotations.NullMarked;
