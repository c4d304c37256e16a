package dev.sitewalk.cli;

import dev.sitewalk.StoredSite;
import dev.sitewalk.cli.flags.SiteArgument;
import dev.sitewalk.cli.flags.StateFlag;
import dev.sitewalk.cli.output.WhyText;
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
    String url = page.url();
    return () -> {
      try (StoredSite site = StoredSite.openNearest(state.folder(), url)) {
        WhyText.about(site, url).forEach(context.terminal()::print);
      }
      return Exit.DONE;
    };
  }
}
