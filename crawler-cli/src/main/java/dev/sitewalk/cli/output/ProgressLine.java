package dev.sitewalk.cli.output;

import dev.sitewalk.options.Timer;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.PageKind;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One live line on a terminal, and in a pipe a line every few minutes. Notices are printed either
 * way.
 */
public final class ProgressLine implements CrawlListener, AutoCloseable {
  private static final int WIDTH = 79;
  private static final int PATTERN_WIDTH = 60;

  private static final long LINE_EVERY = TimeUnit.MINUTES.toNanos(3);

  private final Terminal terminal;
  private final Timer timer;
  private final long began;
  private long printed;
  private @Nullable ProgressBar bar;
  private String busiestKind = "";

  public ProgressLine(Terminal terminal, Timer timer) {
    this.timer = timer;
    this.began = timer.nanos();
    this.printed = began;
    this.terminal = terminal;
  }

  @Override
  public void onKinds(List<PageKind> kinds) {
    busiestKind =
        kinds.isEmpty()
            ? ""
            : "; most requests are for " + Words.cut(kinds.get(0).pattern(), PATTERN_WIDTH);
  }

  @Override
  public void onProgress(int done, int queued, int errors) {
    if (!terminal.interactive()) {
      if (timer.nanos() - printed >= LINE_EVERY) {
        printed = timer.nanos();
        terminal.say(
            "After "
                + Words.duration(Duration.ofNanos(printed - began))
                + ": "
                + Words.number(done)
                + " done, "
                + Words.number(queued)
                + " queued, "
                + Words.count(errors, "error")
                + busiestKind
                + ".");
      }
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
            Words.number(queued)
                + " queued, %,.1f a second, "
                + Words.count(errors, "error")
                + busiestKind.replace("%", "%%"));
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
