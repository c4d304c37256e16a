/** Text for people: messages that name settings in the caller's words, numbers and durations. */
@NullMarked
package dev.sitewalk.text;

import org.jspecify.annotations.NullMarked;
