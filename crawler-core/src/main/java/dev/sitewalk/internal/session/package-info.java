/** Internal: finding session ids, and dropping them from links. */
@NullMarked
package dev.sitewalk.internal.session;

import org.jspecify.annotations.NullMarked;
