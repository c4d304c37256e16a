package dev.sitewalk.internal.submit;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.PublicationLog;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.result.CrawlException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sends each change of the published sitemap to an engine once. What is not accepted stays pending.
 */
public final class Submission {
  private final Listing listing;
  private final PublicationLog publications;
  private final PageUrl site;

  /**
   * How a submission ended.
   *
   * @param problem why URLs were refused; null if none were, though a quota may have held some back
   */
  public record Result(int sent, int pending, @Nullable String problem) {}

  public Submission(Listing listing) {
    this.listing = listing;
    this.publications = new PublicationLog(listing.store());
    this.site = listing.rules().site().publicRoot();
    if (!publications.werePublishedFor(listing.rules().site())) {
      throw new CrawlException(
          "No sitemap of "
              + site
              + " has been published yet, so there is nothing to submit. Crawl the site first.");
    }
  }

  /** Streams the URLs that an engine has not been told of, and whether each is still listed. */
  public void forEachPending(String engine, BiConsumer<String, Boolean> action) {
    IntColumn listed = publications.lastListed();
    publications.pending(engine).stream()
        .forEach(id -> action.accept(listing.address(id), listed.get(id) != 0));
  }

  public Result send(Engine engine, HttpOptions http) {
    BitSet pending = publications.pending(engine.name());
    int before = pending.cardinality();
    String problem = null;
    try (EngineClient client = new EngineClient(http, site)) {
      if (site.isLoopback() && !engine.endpoint().isLoopback()) {
        throw new CrawlException("It cannot reach " + site + "; crawl with --public-url first.");
      }
      publications.told(engine.name(), IntStream.empty());
      if (before > 0) {
        engine.prepare(client, site);
      }
      for (BitSet untried = (BitSet) pending.clone(); !untried.isEmpty() && engine.room() > 0; ) {
        Map<String, Integer> batch = new LinkedHashMap<>();
        untried.stream().limit(engine.room()).forEach(id -> batch.put(listing.address(id), id));
        Engine.Receipt receipt = engine.send(client, site, List.copyOf(batch.keySet()));
        int[] accepted =
            receipt.accepted().stream().mapToInt(url -> requireNonNull(batch.get(url))).toArray();
        publications.told(engine.name(), IntStream.of(accepted));
        listing.store().commit();
        IntStream.of(accepted).forEach(pending::clear);
        problem = problem != null ? problem : receipt.refusal();
        // A batch that was only too large for the quota is tried again, smaller.
        if (accepted.length > 0 || receipt.refusal() != null) {
          batch.values().forEach(untried::clear);
        }
      }
    } catch (CrawlException refused) {
      problem = refused.getMessage();
    }
    listing.store().commit();
    return new Result(before - pending.cardinality(), pending.cardinality(), problem);
  }
}
