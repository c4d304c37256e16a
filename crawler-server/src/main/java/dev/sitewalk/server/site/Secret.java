package dev.sitewalk.server.site;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.sitewalk.options.Address;
import dev.sitewalk.text.Setting;

/** What the browser can set of a site, but never read back. */
public enum Secret {
  PASSWORD("password"),
  HEADER("header"),
  PUBLISH_PASSWORD("publishPassword"),
  INDEXNOW_KEY("indexNowKey"),
  WEBHOOK("webhook");

  private final String key;

  Secret(String key) {
    this.key = key;
  }

  /**
   * Returns where this secret is sent under these settings, such as the site's origin and user
   * name. A saved secret is dropped when that changes.
   */
  String recipient(SiteSettings settings) {
    String site = Address.of(settings.url(), Setting.START).origin();
    return switch (this) {
      case PASSWORD -> site + " " + settings.user();
      case HEADER -> site;
      case PUBLISH_PASSWORD ->
          String.valueOf(settings.publish()).replaceFirst("^(\\w+://[^/]*).*", "$1")
              + " "
              + settings.s3Endpoint();
      case INDEXNOW_KEY ->
          settings.publicUrl() == null
              ? site
              : Address.of(settings.publicUrl(), Setting.PUBLIC_URL).origin();
      case WEBHOOK -> "";
    };
  }

  /** Returns its name in JSON and in forms. */
  @JsonValue
  @Override
  public String toString() {
    return key;
  }
}
