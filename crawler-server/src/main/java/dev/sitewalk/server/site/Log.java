package dev.sitewalk.server.site;

import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** The server's lines, and the words in which it puts a failure. */
public record Log(Consumer<String> out, Clock clock, ZoneId zone, Function<Setting, String> names) {
  public void say(String message) {
    out.accept(time(clock.instant()) + " " + message);
  }

  public void say(Site site, String message) {
    say(site.url() + ": " + message);
  }

  public String time(Instant instant) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
        instant.truncatedTo(ChronoUnit.SECONDS).atZone(zone));
  }

  public String describe(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "Out of memory. Allow more, as in SITEWALK_OPTS=-Xmx2g, or crawl fewer sites at once.";
    }
    if (failure instanceof InvalidSettingException invalid) {
      return invalid.message().format(names);
    }
    return failure instanceof CrawlException known
        ? known.message().format(names)
        : "Unexpected failure: " + failure + ".";
  }
}
