/** A page's content as blocks, what is stored of them, and how two pages are compared. */
@NullMarked
package dev.sitewalk.internal.model;

import org.jspecify.annotations.NullMarked;
