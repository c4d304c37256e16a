package dev.sitewalk.internal.seed;

import dev.sitewalk.internal.store.DistinctCounter;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.IdPlace;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.Seeds;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/**
 * Seeds from access logs: the pages that several people were served. Nothing else of a log reaches
 * the state or the output.
 */
final class AccessLogs {
  private static final String FIELDS = "#Fields:";
  private static final int TIMES_FOR_A_TOKEN = 10;

  private final Site site;
  private final Seeds options;
  private final DistinctCounter tally;

  private long withQuery;

  AccessLogs(Site site, Seeds options, DistinctCounter tally) {
    this.site = site;
    this.options = options;
    this.tally = tally;
  }

  void read(Reader text, SeedCollector collector) throws IOException {
    List<String> fields = new ArrayList<>();
    Lines.forEach(
        text,
        (line, number) -> {
          // A server writes this line again when it restarts, perhaps with other fields.
          if (line.regionMatches(true, 0, FIELDS, 0, FIELDS.length())) {
            fields.clear();
            Collections.addAll(
                fields,
                StringUtils.split(line.substring(FIELDS.length()).toLowerCase(Locale.ROOT)));
          }
          if (line.isBlank() || line.startsWith("#")) {
            return;
          }
          LogLine request =
              fields.isEmpty()
                  ? LogLine.parse(line.strip())
                  : LogLine.parseW3c(fields, line.strip());
          if (request == null) {
            collector.reject(number, "", "not in the common, combined, W3C or JSON log format");
          } else if (request.client().isEmpty() && options.logClients() > 1) {
            collector.reject(
                number,
                "",
                "it names no client, which only ",
                Setting.SEED_LOG_CLIENTS,
                " 1 allows");
          } else if (request.host() != null
              && !SameSite.host(site.root(), request.host())
              && !SameSite.host(site.publicRoot(), request.host())) {
            collector.reject(
                number, "", "it is for another host, " + Words.cut(request.host(), 80));
          } else {
            collector.understood();
            count(request);
          }
        });
  }

  /**
   * Hands over the URLs that enough clients asked for, in any of the logs, and says what was held
   * back.
   */
  Optional<Message> finish(Consumer<PageUrl> seeds) {
    long tooFew = tally.drain(this::clientsNeeded, url -> seeds.accept(PageUrl.ofNormalised(url)));
    List<Message> held = new ArrayList<>();
    if (tooFew > 0) {
      held.add(
          Message.of(
              Words.count(tooFew, "URL"),
              " with fewer than ",
              options.logClients(),
              " clients",
              options.logClients() == 1
                  ? ""
                  : ", or "
                      + TIMES_FOR_A_TOKEN * (long) options.logClients()
                      + " for a path with a token",
              " (",
              Setting.SEED_LOG_CLIENTS,
              ")"));
    }
    if (withQuery > 0) {
      held.add(
          Message.of(
              Words.count(withQuery, "request"), " with a query (", Setting.SEED_LOG_PARAM, ")"));
    }
    return held.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Message.of(
                "Not taken from the logs, in case they are private: ",
                Message.join(" and ", held),
                "."));
  }

  /**
   * One person may open an invitation at home, at work and on a phone, and so may a mail filter.
   */
  private long clientsNeeded(String url) {
    boolean token = options.logClients() > 1 && IdPlace.anyInPath(PageUrl.ofNormalised(url));
    return (token ? TIMES_FOR_A_TOKEN : 1) * (long) options.logClients();
  }

  private void count(LogLine request) {
    if (!request.method().equals("GET") || (request.status() != 200 && request.status() != 304)) {
      return;
    }
    PageUrl logged =
        PageUrl.parse(
            request.target().startsWith("/")
                ? site.publicRoot().origin() + request.target()
                : request.target());
    PageUrl url = logged == null ? null : site.adopt(logged);
    if (url == null || !site.contains(url)) {
      return;
    }
    if (url.parameters().stream()
        .map(ParameterFilter::nameOf)
        .allMatch(options.logParams()::contains)) {
      tally.add(url.toString(), Hashes.of(request.visitor()));
    } else {
      withQuery++;
    }
  }
}
