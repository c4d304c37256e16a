/** When the rounds of {@code watch} run, and what runs after them. */
@NullMarked
package dev.sitewalk.cli.watch;

import org.jspecify.annotations.NullMarked;
