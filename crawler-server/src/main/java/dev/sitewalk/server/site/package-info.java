/**
 * A site that is crawled on a schedule: its settings, its status, and the work of one of its turns.
 */
@NullMarked
package dev.sitewalk.server.site;

import org.jspecify.annotations.NullMarked;
