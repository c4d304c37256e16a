/** Writing a run's sitemap, unless that would do harm. */
@NullMarked
package dev.sitewalk.internal.publish;

import org.jspecify.annotations.NullMarked;
