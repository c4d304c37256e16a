/**
 * Asking for one URL and recording its answer, in the light of what the site has shown about
 * itself.
 */
@NullMarked
package dev.sitewalk.internal.visit;

import org.jspecify.annotations.NullMarked;
