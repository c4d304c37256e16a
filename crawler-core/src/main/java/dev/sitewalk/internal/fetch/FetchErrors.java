package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;

/** Failures that end a run, each with its way out. */
public final class FetchErrors {
  private FetchErrors() {}

  public static CrawlException cannotFetch(PageUrl url, FetchResult result) {
    return new CrawlException(
        result.isChallenge() ? CrawlException.Kind.WALL : CrawlException.Kind.SITE,
        "Cannot fetch ",
        url,
        ": ",
        result.describe(),
        "; ",
        wayOut(result),
        ".");
  }

  private static Message wayOut(FetchResult result) {
    if (result.isChallenge()) {
      return Message.of(
          "add an allow rule to the firewall, for sitewalk's User-Agent or for a secret that you send with ",
          Setting.HEADER);
    }
    if (result instanceof FetchResult.Barred barred) {
      if (barred.rule().matches("robots.txt.* Disallow: /\\*?")) {
        return Message.of(
            "if this is a staging or preview host, use ",
            Setting.STAGING,
            "; ",
            Setting.IGNORE_ROBOTS,
            " disregards all rules");
      }
      return barred.rule().startsWith("robots.txt")
          ? Message.of("if the site is yours, change that or use ", Setting.IGNORE_ROBOTS)
          : Message.of("use a public one");
    }
    if (result instanceof FetchResult.Failure failure) {
      return switch (failure.kind()) {
        case CERTIFICATE ->
            Message.of(
                "give its authority with ",
                Setting.TRUST,
                " FILE, or skip the check with ",
                Setting.INSECURE);
        case UNKNOWN_HOST, UNREACHABLE ->
            Message.of("check the address and that the server is running");
        case BROKEN -> Message.of("try again later");
        case OUT_OF_TIME -> Message.of("try again later, or with a longer ", Setting.MAX_TIME);
        case RENDERING ->
            Message.of(
                "check that the page works in a browser, and that robots.txt allows its scripts and data");
        case FINAL -> Message.of("use another address");
      };
    }
    return switch (result.status()) {
      case 401 ->
          Message.of(
              "it needs a valid login, given with ",
              Setting.USER,
              " or ",
              Setting.HEADER,
              " and sent only to the address as typed");
      case 403 ->
          Message.of(
              "it may need a login (",
              Setting.USER,
              ", ",
              Setting.HEADER,
              ") or another ",
              Setting.USER_AGENT);
      case 429 ->
          Message.of("it limits the rate of requests, so try again later, with ", Setting.DELAY);
      case 503 -> Message.of("the site is overloaded or in maintenance, so try again later");
      case 407 ->
          Message.of(
              "the proxy needs a valid login, as in ",
              Setting.PROXY,
              " http://user:password@host:port");
      default ->
          Message.of(
              result.isTransient()
                  ? "try again later"
                  : FetchResult.HttpError.isGone(result.status())
                      ? "check the address"
                      : "check the address, and that no firewall stands in the way");
    };
  }
}
