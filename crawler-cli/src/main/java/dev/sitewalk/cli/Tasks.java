package dev.sitewalk.cli;

import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.result.CrawlException;
import java.util.List;

/** Runs one task for each site of a config file. One site's failure does not stop the others. */
final class Tasks {
  private Tasks() {}

  static int inTurn(List<Action.Task> tasks, Terminal terminal) throws InterruptedException {
    int code = Exit.DONE;
    for (Action.Task task : tasks) {
      try {
        code = Exit.worse(code, task.run());
      } catch (CrawlException e) {
        terminal.say("sitewalk: " + Sitewalk.describe(e));
        code = Exit.FAILED;
      }
    }
    return code;
  }
}
