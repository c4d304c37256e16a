package dev.sitewalk.options;

import dev.sitewalk.internal.url.TypedUrl;
import dev.sitewalk.text.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is live now: the site at its public address, or the folder of the last build. A crawl that
 * has no state reads it as the run before.
 */
public final class Baseline {
  private final @Nullable TypedUrl url;
  private final @Nullable Path folder;

  private Baseline(@Nullable TypedUrl url, @Nullable Path folder) {
    this.url = url;
    this.folder = folder;
  }

  /**
   * Takes a site. It is sent no login but one in this address, as in {@code
   * https://me:secret@host/}.
   */
  public static Baseline of(String url) {
    return new Baseline(TypedUrl.parse(url, Setting.BASELINE), null);
  }

  /** Takes a build folder with the sitemap that was published from it. */
  public static Baseline ofFolder(Path folder) {
    return new Baseline(null, folder);
  }

  /** Returns the address without any password, or null for a folder. */
  public @Nullable String url() {
    return url == null ? null : url.url().toString();
  }

  /** Returns the header for a password in the address, if there is one. */
  public List<Map.Entry<String, String>> credentials() {
    return url == null ? List.of() : url.credentialsWith(List.of());
  }

  /** Returns null for a site. */
  public @Nullable Path folder() {
    return folder;
  }

  /** Returns the address or the folder. */
  @Override
  public String toString() {
    return String.valueOf(url == null ? folder : url.url());
  }
}
