/** Words, numbers and dates in a text, and the hashes that stand for them. */
@NullMarked
package dev.sitewalk.internal.text;

import org.jspecify.annotations.NullMarked;
