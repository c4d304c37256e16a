/** The checks after publishing: links to other sites, images and anchors. */
@NullMarked
package dev.sitewalk.internal.check;

import org.jspecify.annotations.NullMarked;
