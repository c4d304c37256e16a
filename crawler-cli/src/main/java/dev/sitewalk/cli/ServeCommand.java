package dev.sitewalk.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.options.Address;
import dev.sitewalk.server.schedule.Scheduler;
import dev.sitewalk.server.site.AddedSites;
import dev.sitewalk.server.site.Log;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.web.Access;
import dev.sitewalk.server.web.SettingNames;
import dev.sitewalk.server.web.WebServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sitewalk serve}. */
@Command(
    name = "serve",
    mixinStandardHelpOptions = true,
    header = {
      "Keep sites on a schedule, and manage them in the browser.",
      "",
      "Examples:",
      "  sitewalk serve",
      "  sitewalk serve --config sites.toml --listen 0.0.0.0:8080",
      ""
    })
final class ServeCommand implements Scheduling {
  private static final Pattern LISTEN =
      Pattern.compile("(?:\\[([\\da-fA-F:.]+)]:|([\\w.-]*):)?(\\d{1,5})");
  private static final String TOKEN = "SITEWALK_TOKEN";

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description = "Where the pages are served. Default: 127.0.0.1:8370.")
  String listen = "127.0.0.1:8370";

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      split = ",",
      description = "A host name under which the server is reached, as through a proxy.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--serve-sitemap",
      description = "Let anyone fetch this site's sitemap from the server.")
  boolean servesSitemap;

  @Mixin ScheduleFlags schedule;
  @Mixin CrawlJob job;

  @Override
  public Optional<Address> loginTarget() {
    return job.crawlFlags.address();
  }

  @Override
  public Optional<Site> toSite(Context context) {
    return job.crawlFlags
        .address()
        .map(named -> schedule.toSite(job, context, Duration.ofDays(1), servesSitemap).asAudit());
  }

  @Override
  public Task prepare(Context context, List<Site> sites) {
    String given = context.environment().getOrDefault(TOKEN, "").strip();
    if (!given.isEmpty() && given.length() < Access.SHORTEST_TOKEN) {
      throw new UsageException(
          TOKEN + " must have at least " + Access.SHORTEST_TOKEN + " characters.");
    }
    Access access = access(given);
    Log log = schedule.log(context, new SettingNames(OptionNames::of));
    AddedSites added = schedule.addedSites(job, context, access.isExposed());
    Scheduler scheduler = schedule.scheduler(job, context, sites, added, log);
    return () -> {
      try (WebServer server = new WebServer(access, scheduler, added, log)) {
        String host =
            Set.of("0.0.0.0", "::").contains(access.host())
                ? "localhost"
                : access.host().contains(":") ? "[" + access.host() + "]" : access.host();
        String origin = "http://" + host + ":" + server.port();
        context
            .terminal()
            .say(
                given.isEmpty()
                    ? "Open " + origin + "/login?token=" + access.token()
                    : "Open " + origin + "/ and sign in with " + TOKEN + ".");
        scheduler.run();
        return Exit.DONE;
      }
    };
  }

  private Access access(String givenToken) {
    Matcher address = LISTEN.matcher(listen.strip());
    if (!address.matches() || Integer.parseInt(address.group(3)) > 65_535) {
      throw new UsageException(
          "--listen", "--listen takes HOST:PORT, such as 127.0.0.1:8370 or 0.0.0.0:8080.");
    }
    String host = requireNonNullElse(address.group(1), requireNonNullElse(address.group(2), ""));
    return new Access(
        host.isEmpty() ? "127.0.0.1" : host,
        Integer.parseInt(address.group(3)),
        givenToken.isEmpty() ? Access.newToken() : givenToken,
        givenToken.isEmpty(),
        names.stream().map(name -> name.strip().replaceAll("^https?://|(:\\d+)?/?$", "")).toList());
  }
}
