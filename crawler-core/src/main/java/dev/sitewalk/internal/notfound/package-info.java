/**
 * Internal: what a site answers for an address that it does not have, and the pages that say so
 * with a 200.
 */
@NullMarked
package dev.sitewalk.internal.notfound;

import org.jspecify.annotations.NullMarked;
