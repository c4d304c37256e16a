package dev.sitewalk.internal.url;

import java.util.regex.Pattern;

/** Parameters that differ between two loads of the same content: cache busters and form tokens. */
public final class CacheBusters {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?i)[?&;](?:[\\w.-]{0,30}(?:nonce|token|csrf|xsrf|sess(?:ion)?_?(?:id|key)?|signature|expires)|x-amz-[\\w-]{1,30}|utm_\\w{1,30}|sig|sectok|tok|form_key|ver|ts|tseed|cb|_|[tv](?==[\\da-f.-]{8,40}(?:&|$)))=[^&;?]*+");

  private CacheBusters() {}

  public static String without(String url) {
    return url.indexOf('=') < 0 ? url : TOKEN.matcher(url).replaceAll("").replace('?', '&');
  }

  /** A link's {@code ver} names the version of a download, where an image's only busts a cache. */
  public static String withoutInLink(String url) {
    return url.indexOf('=') < 0
        ? url
        : without(url.replace("?ver=", "?version=").replace("&ver=", "&version="));
  }

  /** Removes them, and returns a URL again. */
  public static String urlWithout(String url) {
    return url.indexOf('=') < 0 ? url : without(url).replaceFirst("&", "?");
  }
}
