/** What a crawl reports, while it runs and afterwards. */
@NullMarked
package dev.sitewalk.result;

import org.jspecify.annotations.NullMarked;
