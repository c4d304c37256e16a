package dev.sitewalk.server.site;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.server.round.Job;
import dev.sitewalk.server.round.Schedule;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A site to keep on a schedule.
 *
 * @param id the same on every machine, and fit for a URL or a file's name
 * @param settings what was entered in the browser; null for a site of the config file or the
 *     command line
 * @param servesSitemap whether anyone may fetch its sitemap from the server
 */
public record Site(
    String id,
    Path stateFile,
    Job job,
    Schedule schedule,
    boolean servesSitemap,
    @Nullable SiteSettings settings) {
  public static Site of(
      Job job, Schedule schedule, boolean servesSitemap, @Nullable SiteSettings settings) {
    Path file = job.crawler().stateFile().toAbsolutePath().normalize();
    return new Site(
        file.getFileName().toString().replaceFirst("\\.db$", ""),
        file,
        // What this server hands out itself is always the latest.
        job.withLiveCheck(!servesSitemap),
        schedule,
        servesSitemap,
        settings);
  }

  /** Numbers the ids of those that are the same site, with another sitemap or other state. */
  public static List<Site> withDistinctIds(List<Site> sites) {
    Map<String, Integer> seen = new HashMap<>();
    return sites.stream()
        .map(
            site -> {
              int number = seen.merge(site.id, 1, Integer::sum);
              return number == 1
                  ? site
                  : new Site(
                      site.id + "~" + number,
                      site.stateFile,
                      site.job,
                      site.schedule,
                      site.servesSitemap,
                      site.settings);
            })
        .toList();
  }

  /** Returns the address that people know it by. */
  public String url() {
    return job.site();
  }

  /** Returns one of the texts that are kept with its state; empty if there is none. */
  public String note(String name) {
    return job.crawler().notes().get(ownNote(name));
  }

  public void putNote(String name, String text) {
    job.crawler().notes().put(ownNote(name), text);
  }

  /** Sites that share their state have a note each. A note's name has only letters. */
  private String ownNote(String name) {
    String number = id.contains("~") ? id.substring(id.indexOf('~') + 1) : "";
    return number
        .chars()
        .mapToObj(digit -> Character.toString(digit - '0' + 'a'))
        .collect(Collectors.joining("", name, ""));
  }

  /** Returns when it is due after a start, by what its state remembers. */
  public Instant firstDue(Instant now) {
    if (new LastRound(this).isUnfinished()) {
      return now;
    }
    Instant began = job.options().fresh() ? null : new LastRound(this).read();
    if (began == null || began.isAfter(now)) {
      return settings != null ? now : schedule.first(now);
    }
    return schedule.next(began, began);
  }

  /** Returns this site for the rounds after its first good one. */
  public Site withoutFreshStart() {
    return with(options -> options.fresh(false));
  }

  /** Returns this site with all that its pages show. */
  public Site asAudit() {
    return with(options -> options.audit(true));
  }

  private Site with(UnaryOperator<CrawlOptions.Builder> change) {
    return new Site(id, stateFile, job.with(change), schedule, servesSitemap, settings);
  }
}
