/** Internal: rendering in Chromium through Selenium. The core finds it as a service. */
@NullMarked
package dev.sitewalk.render;

import org.jspecify.annotations.NullMarked;
