package dev.sitewalk.cli.config;

/**
 * One key of a config file.
 *
 * @param name the option's name without its dashes
 * @param place the file and line, for messages
 */
record Setting(String name, Object value, String place) {
  IllegalArgumentException fault(String what) {
    return new IllegalArgumentException(place + ": " + what);
  }
}
