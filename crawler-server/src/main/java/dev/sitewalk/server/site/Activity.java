package dev.sitewalk.server.site;

import dev.sitewalk.result.PageKind;
import dev.sitewalk.text.Words;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A turn that is under way: its progress, and the means to stop it. Safe for many threads. */
public final class Activity {
  private static final int RECENT = 8;

  private final Request request;
  private final @Nullable String node;
  private final Instant began;
  private final Deque<String> recent = new ArrayDeque<>();
  private int done;
  private int queued;
  private int errors;
  private String notice = "";
  private List<PageKind> kinds = List.of();
  private @Nullable Thread thread;
  private boolean interrupted;
  private boolean stopped;

  public Activity(Request request, @Nullable String node, Instant began) {
    this.request = request;
    this.node = node;
    this.began = began;
  }

  public Request request() {
    return request;
  }

  public synchronized Progress progress() {
    return new Progress(
        request.kind(),
        node,
        began.toEpochMilli(),
        done,
        queued,
        errors,
        List.copyOf(recent),
        notice,
        kinds);
  }

  /** Ends the turn, and leaves the site stopped. */
  public synchronized void stop() {
    stopped = true;
    abandon();
  }

  /** Ends the turn, as if it had never begun. */
  public synchronized void abandon() {
    if (thread != null && !interrupted) {
      thread.interrupt();
    }
    interrupted = true;
  }

  synchronized void enter() {
    thread = Thread.currentThread();
    if (interrupted) {
      thread.interrupt();
    }
  }

  /** Keeps a late stop from reaching the thread's next work. Returns whether it was stopped. */
  synchronized boolean leave() {
    thread = null;
    if (interrupted) {
      var unused = Thread.interrupted();
    }
    return stopped;
  }

  synchronized void fetched(String url) {
    recent.addFirst(Words.cut(url, 200));
    if (recent.size() > RECENT) {
      recent.removeLast();
    }
  }

  synchronized void count(int done, int queued, int errors) {
    this.done = done;
    this.queued = queued;
    this.errors = errors;
  }

  synchronized void setKinds(List<PageKind> kinds) {
    this.kinds = List.copyOf(kinds);
  }

  synchronized void say(String notice) {
    this.notice = notice;
  }
}
