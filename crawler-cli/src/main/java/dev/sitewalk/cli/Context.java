package dev.sitewalk.cli;

import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.options.PageRule;
import dev.sitewalk.options.Timer;
import dev.sitewalk.server.schedule.LocalScheduler;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/**
 * What a command gets from the outside world.
 *
 * @param timer for the pauses between requests
 * @param sleeper for the time between rounds
 * @param rules the config file's rules for this site
 */
record Context(
    Terminal terminal,
    Map<String, String> environment,
    Clock clock,
    Timer timer,
    LocalScheduler.Sleeper sleeper,
    List<PageRule> rules) {

  Context withRules(List<PageRule> rules) {
    return new Context(terminal, environment, clock, timer, sleeper, rules);
  }
}
