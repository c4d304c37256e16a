package dev.sitewalk.internal.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A URL as a person types it: perhaps with no scheme, perhaps with a password. */
public final class TypedUrl {
  private static final Pattern SCHEME =
      Pattern.compile(
          "(?i)^([a-z][a-z0-9+.-]*):/|^(https?)(?::|//|;)(?!\\d)|^(mailto|javascript|data):");

  private final PageUrl url;
  private final @Nullable String authorization;

  private TypedUrl(PageUrl url, @Nullable String authorization) {
    this.url = url;
    this.authorization = authorization;
  }

  /**
   * Reads a setting's URL, or throws {@link InvalidSettingException} with a sentence that holds no
   * password.
   */
  public static TypedUrl parse(String typed, Setting setting) {
    String text = typed.strip();
    String shown = "'" + text.replaceFirst("(?s)^(.*?//)?.*@", "$1") + "'";
    if (text.indexOf('\uFFFD') >= 0) {
      throw new InvalidSettingException(
          setting,
          shown
              + " has letters that this shell's locale cannot pass on; set LC_ALL=C.UTF-8, or percent-encode them.");
    }
    boolean hasScheme = SCHEME.matcher(text).find();
    if (hasScheme && !text.matches("(?is)https?://.*")) {
      throw new InvalidSettingException(setting, shown + " must start with http:// or https://.");
    }
    HttpUrl parsed = HttpUrl.parse(hasScheme ? text : "https://" + text);
    PageUrl url = text.startsWith("/") || text.startsWith(".") ? null : PageUrl.of(parsed);
    if (parsed == null || url == null) {
      throw new InvalidSettingException(
          setting, shown + " is not a URL; write it like https://example.com/.");
    }
    if (!hasScheme && url.isLoopback()) {
      return parse("http://" + text, setting);
    }
    boolean login = !parsed.username().isEmpty() || !parsed.password().isEmpty();
    return new TypedUrl(
        url, login ? Credentials.basic(parsed.username(), parsed.password(), UTF_8) : null);
  }

  /** Returns the URL without its user name and password. */
  public PageUrl url() {
    return url;
  }

  /** Returns the given headers, plus this URL's login unless they hold one. */
  public List<Map.Entry<String, String>> credentialsWith(List<Map.Entry<String, String>> headers) {
    if (authorization == null
        || headers.stream().anyMatch(header -> header.getKey().equalsIgnoreCase("Authorization"))) {
      return headers;
    }
    return Stream.concat(headers.stream(), Stream.of(Map.entry("Authorization", authorization)))
        .toList();
  }
}
