/** The commands, one class each. */
@NullMarked
package dev.sitewalk.cli;

import org.jspecify.annotations.NullMarked;
