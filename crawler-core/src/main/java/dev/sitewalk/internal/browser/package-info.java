/** Internal: which pages are read as a browser shows them. */
@NullMarked
package dev.sitewalk.internal.browser;

import org.jspecify.annotations.NullMarked;
