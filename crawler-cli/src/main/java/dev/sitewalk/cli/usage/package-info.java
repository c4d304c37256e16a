/** The command line's names for settings, and its complaint about bad usage. */
@NullMarked
package dev.sitewalk.cli.usage;

import org.jspecify.annotations.NullMarked;
