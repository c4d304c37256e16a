/** Internal: what follows from the stored links, such as click depths and traps. */
@NullMarked
package dev.sitewalk.internal.graph;

import org.jspecify.annotations.NullMarked;
