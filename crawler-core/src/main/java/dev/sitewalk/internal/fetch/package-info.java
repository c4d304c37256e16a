/** Internal: requests, with robots.txt, retries and pacing around them. */
@NullMarked
package dev.sitewalk.internal.fetch;

import org.jspecify.annotations.NullMarked;
