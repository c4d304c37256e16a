/** Internal: what makes two addresses the same page, and which belong to the site. */
@NullMarked
package dev.sitewalk.internal.url;

import org.jspecify.annotations.NullMarked;
