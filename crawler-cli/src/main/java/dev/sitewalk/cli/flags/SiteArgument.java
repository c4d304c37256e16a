package dev.sitewalk.cli.flags;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.TypedUrl;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** The URL that a command about a remembered crawl is given. */
public final class SiteArgument {
  @Parameters(
      arity = "0..1",
      paramLabel = "URL",
      description = "An address on a site that has been crawled.")
  private @Nullable String url;

  public PageUrl url() {
    if (url == null) {
      throw new IllegalArgumentException("Give a URL, such as https://example.com/.");
    }
    return TypedUrl.parse(url).url();
  }
}
