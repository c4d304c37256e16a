package dev.sitewalk.server.cluster;

import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.exceptions.TaskInstanceException;
import com.github.kagkarlsson.scheduler.exceptions.TaskInstanceNotFoundException;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.TaskInstanceId;
import java.time.Instant;

/** Each site's task in db-scheduler. */
final class ClusterTasks {
  private ClusterTasks() {}

  static void enter(SchedulerClient tasks, String site, Instant due) {
    tasks.scheduleIfNotExists(new TaskInstance<Void>(Claim.TASK, site), due);
  }

  /** Does nothing to a site whose turn is under way, since its end sets the next. */
  static void move(SchedulerClient tasks, String site, Instant due) {
    try {
      tasks.reschedule(TaskInstanceId.of(Claim.TASK, site), due);
    } catch (TaskInstanceNotFoundException e) {
      enter(tasks, site, due);
    } catch (TaskInstanceException taken) {
      // Some node has just claimed it.
    }
  }
}
