/** Internal: telling search engines what changed. */
@NullMarked
package dev.sitewalk.internal.submit;

import org.jspecify.annotations.NullMarked;
