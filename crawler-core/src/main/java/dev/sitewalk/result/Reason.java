package dev.sitewalk.result;

import java.util.Locale;

/** Why a URL is not in the sitemap. Later versions may add reasons. */
public enum Reason {
  ROBOTS("barred by robots.txt"),
  NOINDEX("marked noindex"),
  CANONICAL("another URL is canonical"),
  DUPLICATE("same content as a listed URL"),
  REDIRECT("redirects elsewhere"),
  HTTP_ERROR("answers 404, 403 or the like"),
  FAILED("could not be fetched"),
  EXCLUDED("left out by your patterns"),
  UNLISTED("followed, but kept off the list by your patterns"),
  NOFOLLOW("linked only with nofollow"),
  OUT_OF_SCOPE("outside the site"),
  MEDIA_TYPE("not a page or document"),
  TRAP("part of an endless trap"),
  TOO_LONG("2,048 characters or more"),
  LIMIT("beyond a page, depth or time limit"),
  SIGN_OUT("would end the login"),
  UNLINKED("no crawled page links to it"),
  SOFT_404("\"not found\", though it answers 200"),
  VIEW("another view of a page, or a tool"),
  LOCKED("only asks for a password");

  private final String meaning;

  Reason(String meaning) {
    this.meaning = meaning;
  }

  /** Returns a few words that explain the reason. */
  public String meaning() {
    return meaning;
  }

  /** Returns the name used in the inventory, such as {@code out-of-scope}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
