package dev.sitewalk.internal.submit;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The IndexNow protocol, which Bing, Yandex, Seznam, Naver and others share. */
final class IndexNowEngine implements Engine {

  private static final int MAX_URLS = 10_000;

  private final String key;
  private final PageUrl endpoint;
  private @Nullable PageUrl keyLocation;

  IndexNowEngine(String key, PageUrl endpoint) {
    this.key = key;
    this.endpoint = endpoint;
  }

  @Override
  public int room() {
    return MAX_URLS;
  }

  /**
   * A key file at the root covers the whole host, and one in the site's directory covers that
   * directory.
   */
  @Override
  public void prepare(EngineClient client, PageUrl site) {
    PageUrl atRoot = PageUrl.ofNormalised(site.origin() + "/" + key + ".txt");
    PageUrl inSite = PageUrl.ofNormalised(site + key + ".txt");
    String fault = faultOf(client, atRoot);
    keyLocation =
        fault != null && !inSite.equals(atRoot) && faultOf(client, inSite) == null ? inSite : null;
    if (fault != null && keyLocation == null) {
      throw new CrawlException(
          CrawlException.Kind.SEARCH_ENGINE,
          "The key file "
              + atRoot
              + " "
              + fault
              + ", so nothing was sent. Put that file on the site, with the key as its only text.");
    }
  }

  @Override
  public Receipt send(EngineClient client, PageUrl site, List<String> urls) {
    var json = new ObjectMapper().createObjectNode().put("host", site.host()).put("key", key);
    if (keyLocation != null) {
      json.put("keyLocation", keyLocation.toString());
    }
    urls.forEach(json.putArray("urlList")::add);
    EngineClient.Reply reply =
        client.post(endpoint, "application/json; charset=utf-8", json.toString());
    int status = reply.status();
    if (status == 200 || status == 202) {
      return new Receipt(Set.copyOf(urls), null);
    }
    throw new CrawlException(
        CrawlException.Kind.SEARCH_ENGINE,
        "It answered HTTP "
            + status
            + switch (status) {
              case 400 -> ": the request is malformed.";
              case 403 ->
                  reply.body().contains("SiteVerificationNotCompleted")
                      ? ": it has not finished verifying the key. Nothing is wrong; try again in a while."
                      : ": it could not verify the key.";
              case 422 -> ": the URLs do not belong to the key's host.";
              case 429 -> ": too many requests; try again later.";
              default -> ".";
            });
  }

  private @Nullable String faultOf(EngineClient client, PageUrl file) {
    EngineClient.Reply reply = client.download(file);
    return reply.status() != 200
        ? "answered HTTP " + reply.status()
        : reply.body().replace("\uFEFF", "").strip().equals(key)
            ? null
            : reply.body().indexOf(0) >= 0
                ? "is UTF-16, and must be saved as UTF-8"
                : "does not hold the key";
  }
}
