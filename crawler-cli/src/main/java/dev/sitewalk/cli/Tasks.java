package dev.sitewalk.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.result.CrawlException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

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

  /** Runs endless tasks until this thread is interrupted or one of them breaks. */
  static int sideBySide(List<Action.Task> tasks) throws InterruptedException {
    ExecutorService threads = Executors.newFixedThreadPool(tasks.size());
    try {
      var first = new java.util.concurrent.ExecutorCompletionService<Integer>(threads);
      for (Action.Task task : tasks) {
        var unused = first.submit(task::run);
      }
      return first.take().get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof InterruptedException
          ? new CancellationException()
          : new CrawlException(Sitewalk.describe(requireNonNullElse(e.getCause(), e)), e);
    } finally {
      threads.shutdownNow();
      threads.awaitTermination(Main.TIME_TO_STOP.toMillis(), TimeUnit.MILLISECONDS);
    }
  }
}
