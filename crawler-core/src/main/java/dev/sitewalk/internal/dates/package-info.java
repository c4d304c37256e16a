/** What a whole run shows about its pages' changes. */
@NullMarked
package dev.sitewalk.internal.dates;

import org.jspecify.annotations.NullMarked;
