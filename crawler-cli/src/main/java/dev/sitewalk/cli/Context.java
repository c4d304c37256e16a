package dev.sitewalk.cli;

import dev.sitewalk.cli.output.Terminal;
import java.time.Clock;
import java.util.Map;

/** What a command gets from the outside world. */
record Context(Terminal terminal, Map<String, String> environment, Clock clock) {}
