/** Takes many sites in turn, on one machine. */
@NullMarked
package dev.sitewalk.server.schedule;

import org.jspecify.annotations.NullMarked;
