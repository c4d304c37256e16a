/** Options that several commands share, and how they turn into the library's settings. */
@NullMarked
package dev.sitewalk.cli.flags;

import org.jspecify.annotations.NullMarked;
