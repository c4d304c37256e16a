/** What a run found, for people and spreadsheets: the HTML report and its parts, and tables. */
@NullMarked
package dev.sitewalk.report;

import org.jspecify.annotations.NullMarked;
