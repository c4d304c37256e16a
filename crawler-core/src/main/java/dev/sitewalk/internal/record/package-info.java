/** Internal: turning each visit into what is stored of its URL. */
@NullMarked
package dev.sitewalk.internal.record;

import org.jspecify.annotations.NullMarked;
