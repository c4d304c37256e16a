package dev.sitewalk.internal.submit;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.history.EngineLog;
import dev.sitewalk.internal.history.PublicationLog;
import dev.sitewalk.internal.insight.LazyList;
import dev.sitewalk.internal.listing.Results;
import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.SearchEngine;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.PendingUrl;
import dev.sitewalk.result.Submission;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Sends each change of a site's published sitemaps to an engine once. What is not accepted stays
 * pending.
 */
public final class Submitter {
  private final SiteState state;
  private final EngineLog log;
  private final CrawlStore store;
  private final Site site;

  public Submitter(SiteState state) {
    int run =
        new PublicationLog(state)
            .all().stream()
                .filter(entry -> !entry.isBaseline())
                .findFirst()
                .map(PublicationLog.Entry::run)
                .orElseThrow(
                    () ->
                        new CrawlException(
                            CrawlException.Kind.UNKNOWN_SITE,
                            "No sitemap of this site has been published yet, so there is nothing to submit. Crawl the site first."));
    this.state = state;
    this.log = new EngineLog(state);
    this.store = state.asOf(run);
    this.site = new Results(state).rules(run).site();
  }

  public List<PendingUrl> pending(String engine) {
    BitSet pending = log.pending(engine, site);
    return LazyList.ofIds(pending::stream, id -> new PendingUrl(address(id), log.isRemoved(id)));
  }

  public Submission send(SearchEngine to, HttpOptions http) {
    PageUrl root = site.publicRoot();
    PageUrl endpoint = PageUrl.ofNormalised(to.endpoint());
    Engine engine =
        to instanceof SearchEngine.Baidu baidu
            ? new BaiduEngine(baidu.token(), endpoint)
            : new IndexNowEngine(((SearchEngine.IndexNow) to).key(), endpoint);
    BitSet pending = log.pending(to.name(), site);
    int before = pending.cardinality();
    if (root.isLoopback() && !endpoint.isLoopback()) {
      return new Submission(
          0,
          before,
          Message.of("It cannot reach ", root, "; crawl with ", Setting.PUBLIC_URL, " first."));
    }
    Message problem = null;
    try (EngineClient client = new EngineClient(http, root)) {
      log.told(to.name(), IntStream.empty());
      if (before > 0) {
        engine.prepare(client, root);
      }
      int[] order =
          to instanceof SearchEngine.Baidu ? log.latestFirst(pending) : pending.stream().toArray();
      for (BitSet untried = (BitSet) pending.clone(); !untried.isEmpty() && engine.room() > 0; ) {
        Map<String, Integer> batch = new LinkedHashMap<>();
        IntStream.of(order)
            .filter(untried::get)
            .limit(engine.room())
            .forEach(id -> batch.put(address(id), id));
        Engine.Receipt receipt = engine.send(client, root, List.copyOf(batch.keySet()));
        int[] accepted =
            receipt.accepted().stream().mapToInt(url -> requireNonNull(batch.get(url))).toArray();
        log.told(to.name(), IntStream.of(accepted));
        state.commit();
        IntStream.of(accepted).forEach(pending::clear);
        if (problem == null && receipt.refusal() != null) {
          problem = Message.of(receipt.refusal());
        }
        // A batch that was only too large for the quota is tried again, smaller.
        if (accepted.length > 0 || receipt.refusal() != null) {
          batch.values().forEach(untried::clear);
        }
      }
    } catch (CrawlException e) {
      if (e.kind() != CrawlException.Kind.SEARCH_ENGINE) {
        throw e;
      }
      problem = e.message();
    }
    state.commit();
    return new Submission(before - pending.cardinality(), pending.cardinality(), problem);
  }

  private String address(int id) {
    return site.publicAddress(store.url(id));
  }
}
