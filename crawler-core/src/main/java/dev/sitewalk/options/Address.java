package dev.sitewalk.options;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.PrivateAddresses;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.internal.url.TypedUrl;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.util.List;
import java.util.Locale;

/** A web address as a person types it. No scheme means https, or http on loopback. */
public final class Address {
  private final PageUrl url;
  private final boolean hasLogin;

  private Address(TypedUrl typed) {
    this.url = typed.url();
    this.hasLogin = !typed.credentialsWith(List.of()).isEmpty();
  }

  /**
   * Reads the value of a setting, less any password.
   *
   * @throws InvalidSettingException if it is no http or https URL
   */
  public static Address of(String typed, Setting setting) {
    return new Address(TypedUrl.parse(typed, setting));
  }

  /** Returns whether it was typed with a name or a password. */
  public boolean hasLogin() {
    return hasLogin;
  }

  /** Returns whether a login for this address may be sent to the other. */
  public boolean sharesLoginWith(Address other) {
    return SameSite.login(url, other.url);
  }

  /**
   * Returns the length of this address's path if the other lies at or under it, on this origin or a
   * twin; else -1.
   */
  public int closenessTo(Address other) {
    String folder = Site.asDirectory(url.path()).toLowerCase(Locale.ROOT);
    return SameSite.twins(url, other.url)
            && (other.url.path().toLowerCase(Locale.ROOT) + "/").startsWith(folder)
        ? folder.length()
        : -1;
  }

  /** Takes this as the address of a sitemap or of its folder, and returns the folder's. */
  public String sitemapFolder() {
    return url.origin()
        + (url.path().matches("(?i).*\\.(xml|txt|html)(\\.gz)?")
            ? url.directory()
            : Site.asDirectory(url.path()));
  }

  /** Looks the host up, and returns whether it has a loopback, private or link-local address. */
  public boolean isPrivate() {
    return PrivateAddresses.hasName(url.toHttpUrl().host());
  }

  /** Returns scheme, host and port, with no final slash. */
  public String origin() {
    return url.origin();
  }

  /** Returns the address, normalised. */
  @Override
  public String toString() {
    return url.toString();
  }
}
