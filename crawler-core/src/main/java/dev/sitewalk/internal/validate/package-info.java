/** Internal: checking anyone's sitemap. */
@NullMarked
package dev.sitewalk.internal.validate;

import org.jspecify.annotations.NullMarked;
