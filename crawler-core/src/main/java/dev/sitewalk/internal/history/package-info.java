/**
 * What a site remembers from run to run: its runs, its publications, and what search engines were
 * told.
 */
@NullMarked
package dev.sitewalk.internal.history;

import org.jspecify.annotations.NullMarked;
