/** Replacing files so that no reader ever sees half of one. */
@NullMarked
package dev.sitewalk.io;

import org.jspecify.annotations.NullMarked;
