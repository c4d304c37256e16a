/** One crawl of one site and what follows it, and the times at which such rounds are due. */
@NullMarked
package dev.sitewalk.server.round;

import org.jspecify.annotations.NullMarked;
