/** Internal: what a response says about its page. */
@NullMarked
package dev.sitewalk.internal.page;

import org.jspecify.annotations.NullMarked;
