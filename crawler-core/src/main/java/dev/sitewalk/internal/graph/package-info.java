/** Internal: what follows from the stored links, such as click depths. */
@NullMarked
package dev.sitewalk.internal.graph;

import org.jspecify.annotations.NullMarked;
