package dev.sitewalk.options;

import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sources of URLs that no link may reach. Each URL is fetched and judged like any other. Files may
 * be gzipped.
 *
 * @param urlLists files with a URL or path on each line, or with a column of them; {@code -} is
 *     standard input
 * @param sitemaps files, URLs, or {@code auto} for those that robots.txt names, else {@code
 *     /sitemap.xml}
 * @param logs access logs in the common or combined format, or as JSON lines
 * @param logClients how many different clients must have asked for a logged URL
 * @param logParams the query parameters that a logged URL may have
 */
public record Seeds(
    List<Path> urlLists,
    List<String> sitemaps,
    List<Path> logs,
    int logClients,
    List<String> logParams) {
  /**
   * No seeds. A logged URL can be someone's private link, so by default it takes three clients and
   * no query.
   */
  public static final Seeds NONE = new Seeds(List.of(), List.of(), List.of(), 3, List.of());

  /** The file name that stands for standard input. */
  public static final Path STANDARD_INPUT = Path.of("-");

  /** Copies the lists. */
  public Seeds {
    InvalidSettingException.require(
        logClients >= 1, Setting.SEED_LOG_CLIENTS, "must be at least 1");
    urlLists = List.copyOf(urlLists);
    sitemaps = List.copyOf(sitemaps);
    logs = List.copyOf(logs);
    logParams = List.copyOf(logParams);
  }

  /** Returns whether a list or a log is read from standard input, which serves one run only. */
  public boolean readStandardInput() {
    return Stream.concat(urlLists.stream(), logs.stream()).anyMatch(STANDARD_INPUT::equals);
  }

  /** Returns these seeds with other URL lists. */
  public Seeds withUrlLists(List<Path> urlLists) {
    return new Seeds(urlLists, sitemaps, logs, logClients, logParams);
  }

  /** Returns these seeds with other sitemaps. */
  public Seeds withSitemaps(List<String> sitemaps) {
    return new Seeds(urlLists, sitemaps, logs, logClients, logParams);
  }

  /** Returns these seeds with other logs. */
  public Seeds withLogs(List<Path> logs) {
    return new Seeds(urlLists, sitemaps, logs, logClients, logParams);
  }
}
