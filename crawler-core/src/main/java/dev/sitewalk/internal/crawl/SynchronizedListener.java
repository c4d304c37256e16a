package dev.sitewalk.internal.crawl;

import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.result.PageKind;
import dev.sitewalk.text.Message;
import java.util.List;

/** Lets several threads report to a listener that expects one call at a time. */
record SynchronizedListener(CrawlListener listener) implements CrawlListener {
  @Override
  public synchronized void onFetched(String url, int status) {
    listener.onFetched(url, status);
  }

  @Override
  public synchronized void onProgress(int done, int queued, int errors) {
    listener.onProgress(done, queued, errors);
  }

  @Override
  public synchronized void onKinds(List<PageKind> kinds) {
    listener.onKinds(kinds);
  }

  @Override
  public synchronized void onNotice(Message message) {
    listener.onNotice(message);
  }

  @Override
  public synchronized void onPublishing() {
    listener.onPublishing();
  }
}
