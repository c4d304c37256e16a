/** Getting a sitemap onto its site, and finding out whether it is there. */
@NullMarked
package dev.sitewalk.internal.deliver;

import org.jspecify.annotations.NullMarked;
