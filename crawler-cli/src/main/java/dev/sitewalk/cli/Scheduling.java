package dev.sitewalk.cli;

import dev.sitewalk.server.site.Site;
import java.util.List;
import java.util.Optional;

/** A command that keeps all of a config file's sites on their schedules, in one process. */
interface Scheduling extends Action {
  /** Returns the site that these options describe, if they name one. */
  Optional<Site> toSite(Context context);

  /** Called on the options that hold for the whole process. */
  Task prepare(Context context, List<Site> sites);

  @Override
  default Task prepare(Context context) {
    return prepare(context, toSite(context).stream().toList());
  }
}
