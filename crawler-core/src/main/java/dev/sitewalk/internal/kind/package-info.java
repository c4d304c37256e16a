/**
 * Internal: the kinds of page that a site has, what each page adds, and which URLs are only
 * sampled.
 */
@NullMarked
package dev.sitewalk.internal.kind;

import org.jspecify.annotations.NullMarked;
