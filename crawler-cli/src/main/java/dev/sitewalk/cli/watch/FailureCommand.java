package dev.sitewalk.cli.watch;

import dev.sitewalk.cli.output.Terminal;
import dev.sitewalk.server.round.FollowUp;
import dev.sitewalk.text.Words;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code --on-failure}, as all that follows a round. */
public record FailureCommand(@Nullable ShellCommand command, Terminal terminal)
    implements FollowUp {
  @Override
  public void alert(String site, String outcome, String message) throws InterruptedException {
    String failure =
        command == null
            ? null
            : command.run(
                Map.of(
                    "SITEWALK_SITE",
                    site,
                    "SITEWALK_OUTCOME",
                    outcome,
                    "SITEWALK_MESSAGE",
                    Words.harmless(message)),
                terminal);
    if (failure != null) {
      terminal.say("The --on-failure command " + failure + ".");
    }
  }
}
