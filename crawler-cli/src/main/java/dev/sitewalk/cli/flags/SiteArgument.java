package dev.sitewalk.cli.flags;

import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.options.Address;
import dev.sitewalk.text.Setting;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** The URL that a command about a remembered crawl is given. */
public final class SiteArgument {
  @Parameters(
      arity = "0..1",
      paramLabel = "URL",
      description = "An address on a site that has been crawled.")
  private @Nullable String url;

  public String url() {
    if (url == null) {
      throw new UsageException("Give a URL, such as https://example.com/.");
    }
    return Address.of(url, Setting.START).toString();
  }
}
