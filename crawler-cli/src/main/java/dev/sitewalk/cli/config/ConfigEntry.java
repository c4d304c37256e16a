package dev.sitewalk.cli.config;

import dev.sitewalk.cli.usage.UsageException;

/**
 * One key of a config file.
 *
 * @param name the option's name without its dashes
 * @param place the file and line, for messages
 */
record ConfigEntry(String name, Object value, String place) {
  UsageException fault(String what) {
    return new UsageException(place + ": " + what);
  }
}
