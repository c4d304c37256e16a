/** Internal: numbers and durations in messages. */
@NullMarked
package dev.sitewalk.internal.text;

import org.jspecify.annotations.NullMarked;
