/** What is written for people and programs: terminal text, JSON and the inventory. */
@NullMarked
package dev.sitewalk.cli.output;

import org.jspecify.annotations.NullMarked;
