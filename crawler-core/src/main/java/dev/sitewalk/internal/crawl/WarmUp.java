package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.store.NativeLibrary;
import dev.sitewalk.internal.text.Tokenizer;
import dev.sitewalk.internal.visit.HttpDates;
import okhttp3.Headers;
import okhttp3.OkHttpClient;
import org.jsoup.Jsoup;

/** Loads the libraries on a spare core, while the command line is still being read. */
public final class WarmUp {
  private WarmUp() {}

  public static void inBackground() {
    Thread thread = new Thread(WarmUp::load, "sitewalk-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  /** In the order in which a crawl needs them. */
  private static void load() {
    try {
      NativeLibrary.warmUp();
      var unusedClient = new OkHttpClient.Builder();
      Jsoup.parse("<title>a</title><a href=b>&amp;");
      new Tokenizer("").read("a");
      HttpDates.of(Headers.of("Date", "Mon, 01 Jan 2024 10:00:00 GMT"), "Date");
    } catch (RuntimeException | LinkageError e) {
      // The crawl will meet the same fault, and can report it properly.
    }
  }
}
