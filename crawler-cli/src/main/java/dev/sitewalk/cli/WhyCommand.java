package dev.sitewalk.cli;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.cli.flags.SiteArgument;
import dev.sitewalk.cli.flags.StateFlag;
import dev.sitewalk.cli.output.WhyText;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.StoredCrawls;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sitewalk why}. */
@Command(
    name = "why",
    mixinStandardHelpOptions = true,
    header = {
      "Explain why a URL is, or is not, in the sitemap. Makes no request.",
      "",
      "Example:",
      "  sitewalk why https://example.com/shop/sale",
      ""
    })
final class WhyCommand implements Action {
  @Mixin SiteArgument page;
  @Mixin StateFlag state;

  @Override
  public Task prepare(Context context) {
    PageUrl url = page.url();
    return () -> {
      try (CrawlStore store = CrawlStore.read(StoredCrawls.fileFor(state.folder(), url))) {
        new WhyText(requireNonNull(Listing.load(store)))
            .about(url)
            .forEach(context.terminal()::print);
      }
      return Exit.DONE;
    };
  }
}
