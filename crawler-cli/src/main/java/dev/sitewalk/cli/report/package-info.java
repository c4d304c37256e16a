/** The HTML report. Its template, style and script are resources of this package. */
@NullMarked
package dev.sitewalk.cli.report;

import org.jspecify.annotations.NullMarked;
