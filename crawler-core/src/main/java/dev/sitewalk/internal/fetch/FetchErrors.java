package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;

/** Failures that end a run, each with its way out. */
public final class FetchErrors {
  private FetchErrors() {}

  public static CrawlException cannotFetch(PageUrl url, FetchResult result) {
    return new CrawlException(
        "Cannot fetch " + url + ": " + result.describe() + "; " + wayOut(result) + ".");
  }

  private static String wayOut(FetchResult result) {
    if (result instanceof FetchResult.Barred) {
      return "if the site is yours, change that or use --ignore-robots";
    }
    if (result instanceof FetchResult.Failure failure) {
      return switch (failure.kind()) {
        case CERTIFICATE ->
            "give its authority with --cacert FILE, or skip the check with --insecure";
        case UNREACHABLE -> "check the address and that the server is running";
        case BROKEN -> "try again later";
        case FINAL -> "use another address";
      };
    }
    return switch (result.status()) {
      case 401 -> "it needs a valid login, given with --user or --header";
      case 403 -> "it may need a login (--user, --header) or another --user-agent";
      case 407 -> "the proxy needs a valid login, as in --proxy http://user:password@host:port";
      default -> result.isTransient() ? "try again later" : "check the address";
    };
  }
}
