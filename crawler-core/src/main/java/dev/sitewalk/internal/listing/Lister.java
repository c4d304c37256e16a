package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.RedirectChain;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.Reason;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The rules that concern more than one page, in the order in which they apply. */
public final class Lister {
  private Lister() {}

  /**
   * What the passes need besides the listing.
   *
   * @param published not zero for the URLs of the sitemap that changes are counted against
   * @param notFound where made-up addresses are redirected to, if anywhere
   * @param declared whether a seed, an hreflang link or a kept parameter says that a URL is a page
   */
  public record Context(IntColumn published, @Nullable PageUrl notFound, IntPredicate declared) {}

  /** Completes the verdicts of a walk. */
  public static void complete(Listing listing, Context context) {
    List<Consumer<Listing>> passes =
        List.of(
            each -> NotFoundTarget.mark(each, context.notFound()),
            Canonicals::settleAll,
            Duplicates::keepShortest,
            FileSpellings::keepLinked,
            each -> Copies.keepShortest(each, context.declared()),
            Lister::markRedirectChains,
            each -> markChanges(each.verdicts(), context.published()),
            Lister::markIncompleteExtensions);
    passes.forEach(pass -> pass.accept(listing));
  }

  private static void markRedirectChains(Listing listing) {
    Verdicts verdicts = listing.verdicts();
    // Only the first URL of a chain is marked: that is the one that pages link to.
    verdicts
        .ids(Reason.REDIRECT)
        .filter(id -> !verdicts.redirects(verdicts.referrer(id)))
        .forEach(
            id -> {
              long hops = verdicts.redirectChain(id).filter(verdicts::redirects).count();
              verdicts.markIf(
                  id,
                  hops > RedirectChain.MAX_HOPS ? Mark.REDIRECT_LOOP : Mark.REDIRECT_CHAIN,
                  hops > 1);
            });
  }

  private static void markChanges(Verdicts verdicts, IntColumn published) {
    published
        .ids()
        .filter(id -> !verdicts.isMet(id))
        .forEach(id -> verdicts.set(id, Reason.UNLINKED));
    verdicts
        .ids()
        .forEach(
            id -> {
              boolean was = published.get(id) != 0;
              verdicts.markIf(id, was ? Mark.REMOVED : Mark.ADDED, was != verdicts.isListed(id));
            });
  }

  private static void markIncompleteExtensions(Listing listing) {
    if (listing.rules().settings().isOn(CrawlSettings.Key.EXTENSIONS)) {
      ReturnLinks returnLinks = new ReturnLinks(listing.store());
      listing
          .store()
          .forEachByUrl(
              listing.verdicts()::isListed,
              row ->
                  listing
                      .verdicts()
                      .markIf(
                          row.id(),
                          Mark.INCOMPLETE_EXTENSION,
                          !new ExtensionData(listing, row, returnLinks).faults.isEmpty()));
    }
  }
}
