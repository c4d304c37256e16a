package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.graph.LinkGraphWalk;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.RedirectChain;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.Reason;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rules that concern more than one page, in the order in which they apply. */
public final class Lister {
  private static final Set<Integer> CLOSED_STATUSES = Set.of(401, 403, 407, 451);

  private Lister() {}

  /**
   * What the passes need besides the listing.
   *
   * @param published not zero for the URLs of the sitemap that changes are counted against
   * @param notFound where made-up addresses are redirected to, if anywhere
   * @param randomStart whether the probe has shown that the start page picks an item at random
   * @param notFoundStatus what a made-up address gets, or 0
   * @param departed what became of published URLs that nothing leads to
   */
  public record Context(
      IntColumn published,
      @Nullable PageUrl notFound,
      LinkGraphWalk walk,
      boolean randomStart,
      int notFoundStatus,
      Departed departed) {}

  /**
   * The published URLs that nothing leads to any more, and that were asked for.
   *
   * @param gone those whose record now says that they redirect or are not found
   */
  public record Departed(BitSet asked, BitSet gone) {}

  /** Completes the verdicts of a walk. */
  public static void complete(Listing listing, Context context) {
    List<Consumer<Listing>> passes =
        List.of(
            each -> NotFoundTarget.mark(each, context.notFound()),
            Canonicals::settleAll,
            FileSpellings::keepLinked,
            Copies::keepShortestSpelling,
            each -> Copies.keepOne(each, context),
            Lister::markRedirectChains,
            each -> markClosed(each, context.notFoundStatus()),
            each -> markDeparted(each, context.departed()),
            Titles::mark,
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

  /** A storage bucket says 403 of a page that it does not have. */
  private static void markClosed(Listing listing, int notFoundStatus) {
    Verdicts verdicts = listing.verdicts();
    verdicts
        .ids(Reason.HTTP_ERROR)
        .forEach(
            id -> {
              int status = listing.store().row(id).answer().status();
              verdicts.markIf(
                  id, Mark.CLOSED, CLOSED_STATUSES.contains(status) && status != notFoundStatus);
            });
  }

  private static void markDeparted(Listing listing, Departed departed) {
    Verdicts verdicts = listing.verdicts();
    departed.asked().stream().forEach(id -> verdicts.markIf(id, Mark.DEPARTED, true));
    departed.gone().stream()
        .mapToObj(listing.store()::row)
        .forEach(
            row -> {
              Reason reason = Indexability.of(row, listing.rules().scope());
              if (reason == Reason.REDIRECT) {
                verdicts.setRedirect(row.id(), row.answer().redirectTarget());
              } else {
                verdicts.set(row.id(), reason);
              }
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
