package dev.sitewalk.cli.flags;

import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.ProxyRoute;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How requests are made. */
public final class HttpFlags {
  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "Requests in flight at most. Default: 4.")
  private @Nullable Integer concurrency;

  @Option(
      names = "--delay",
      paramLabel = "DURATION",
      converter = DurationConverter.class,
      description = "The least gap between the starts of requests, such as 500ms.")
  private @Nullable Duration delay;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      converter = DurationConverter.class,
      description = "How long a whole request may take. Default: 30s.")
  private @Nullable Duration timeout;

  @Option(
      names = {"-u", "--user"},
      paramLabel = "NAME:PASSWORD",
      description = "Log in to the site. '$${VAR}' is read from the environment.")
  private @Nullable String user;

  @Option(
      names = {"-H", "--header"},
      paramLabel = "'NAME: VALUE'",
      description = "Send a header to the site alone. '$${VAR}' works here too.")
  private List<String> headers = new ArrayList<>();

  @Option(
      names = {"-A", "--user-agent"},
      paramLabel = "TEXT",
      description = "The User-Agent header. Default: sitewalk/VERSION.")
  private @Nullable String userAgent;

  @Option(
      names = {"-x", "--proxy"},
      paramLabel = "URL",
      description = "An HTTP or SOCKS proxy. Default: http_proxy, https_proxy or all_proxy.")
  private @Nullable String proxy;

  @Option(
      names = "--cacert",
      paramLabel = "FILE",
      description = "Also trust the certificates in this PEM file.")
  private @Nullable Path cacert;

  @Option(
      names = {"-k", "--insecure"},
      description = "Accept any certificate from the site.")
  private boolean insecure;

  public HttpOptions toOptions(Map<String, String> environment) {
    HttpOptions.Builder http = HttpOptions.builder().insecure(insecure);
    Optional.ofNullable(concurrency).ifPresent(http::concurrency);
    Optional.ofNullable(delay).ifPresent(http::delay);
    Optional.ofNullable(timeout).ifPresent(http::timeout);
    Optional.ofNullable(userAgent).ifPresent(http::userAgent);
    Optional.ofNullable(cacert).ifPresent(http::trust);
    if (user != null) {
      String[] login = halves("--user", user, environment, "NAME:PASSWORD");
      http.user(login[0], login[1]);
    }
    for (String header : headers) {
      String[] field = halves("--header", header, environment, "'Name: value'");
      http.header(field[0].strip(), field[1]);
    }
    return http.proxy(
            proxy == null
                ? ProxyRoute.fromEnvironment(environment)
                : ProxyRoute.of(Secrets.expand("--proxy", proxy, environment), environment))
        .build();
  }

  private static String[] halves(
      String option, String value, Map<String, String> environment, String form) {
    String[] halves = Secrets.expand(option, value, environment).split(":", 2);
    if (halves.length < 2) {
      throw new UsageException(option, option + " needs the form " + form + ".");
    }
    return halves;
  }
}
