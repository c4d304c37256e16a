package dev.sitewalk.internal.crawl;

import org.jsoup.Jsoup;

/** Loads the HTML parser on a spare core, while the command line is still being read. */
public final class WarmUp {
  private WarmUp() {}

  public static void inBackground() {
    Thread thread =
        new Thread(
            () -> {
              try {

                Jsoup.parse("<title>a</title><a href=b>&amp;");
              } catch (RuntimeException | LinkageError e) {
                // The crawl will meet the same fault, and can report it properly.
              }
            },
            "sitewalk-warm-up");
    thread.setDaemon(true);
    thread.start();
  }
}
