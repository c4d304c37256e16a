package dev.sitewalk.internal.seed;

import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.store.DistinctCounter;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.Seeds;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * {@code --seed-log}: the pages that several people were served. Nothing else of a log reaches the
 * state or the output.
 */
final class AccessLogs {
  private final Site site;
  private final Seeds options;
  private final DistinctCounter tally;
  private final Set<String> hosts;
  private long withQuery;

  AccessLogs(Site site, Seeds options, DistinctCounter tally) {
    this.site = site;
    this.options = options;
    this.tally = tally;
    this.hosts =
        Set.copyOf(
            List.of(
                Site.withoutWww(site.root().host()), Site.withoutWww(site.publicRoot().host())));
  }

  void read(Reader text, SeedCollector collector) throws IOException {
    Lines.forEach(
        text,
        (line, number) -> {
          if (line.isBlank() || line.startsWith("#")) {
            return;
          }
          LogLine request = LogLine.parse(line.strip());
          if (request == null) {
            collector.reject(number, "", "not in the common, combined or JSON log format");
          } else if (request.client().isEmpty() && options.logClients() > 1) {
            collector.reject(
                number, "", "it names no client, which only --seed-log-clients 1 allows");
          } else if (request.host() != null
              && !hosts.contains(
                  Site.withoutWww(
                      request.host().toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", "")))) {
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
  Optional<String> finish(Consumer<PageUrl> seeds) {
    long tooFew = tally.drain(options.logClients(), url -> seeds.accept(PageUrl.ofNormalised(url)));
    List<String> held = new ArrayList<>();
    if (tooFew > 0) {
      held.add(
          Words.count(tooFew, "URL")
              + " with fewer than "
              + options.logClients()
              + " clients (--seed-log-clients)");
    }
    if (withQuery > 0) {
      held.add(Words.count(withQuery, "request") + " with a query (--seed-log-param)");
    }
    return held.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Not taken from the logs, in case they are private: "
                + String.join(" and ", held)
                + ".");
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
