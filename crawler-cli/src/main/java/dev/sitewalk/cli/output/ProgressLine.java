package dev.sitewalk.cli.output;

import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.util.Locale;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import org.jspecify.annotations.Nullable;

/** One live line on a terminal and none in a pipe. Notices are printed either way. */
public final class ProgressLine implements CrawlListener, AutoCloseable {
  private static final int WIDTH = 72;

  private final Terminal terminal;
  private @Nullable ProgressBar bar;

  public ProgressLine(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void onProgress(int done, int queued, int errors) {
    if (!terminal.interactive()) {
      return;
    }
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setConsumer(new ConsoleProgressBarConsumer(terminal.err(), WIDTH))
              .setUpdateIntervalMillis(250)
              .continuousUpdate()
              .clearDisplayOnFinish()
              .startsFrom(done, Duration.ZERO)
              .setRenderer(
                  (state, width) -> {
                    double perSecond =
                        (state.getCurrent() - state.getStart())
                            * 1000.0
                            / Math.max(250, state.getElapsedAfterStart().toMillis());
                    return String.format(
                        Locale.ROOT,
                        "%-" + width + "s",
                        Words.number(state.getCurrent())
                            + " done, "
                            + String.format(Locale.ROOT, state.getExtraMessage(), perSecond));
                  })
              .build();
    }
    bar.stepTo(done)
        .setExtraMessage(
            Words.number(queued) + " queued, %,.1f a second, " + Words.count(errors, "error"));
  }

  @Override
  public void onNotice(Message message) {
    close();
    terminal.say(message);
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
