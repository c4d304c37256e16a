package dev.sitewalk.internal.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.internal.fetch.Cancellation;
import dev.sitewalk.internal.fetch.Credentials;
import dev.sitewalk.internal.fetch.Download;
import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.HttpClients;
import dev.sitewalk.internal.fetch.HttpFetcher;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.result.CrawlException;
import java.io.IOException;
import java.util.List;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** The requests of a submission. They never carry the site's credentials. */
final class EngineClient implements AutoCloseable {
  private static final int MAX_REPLY_BYTES = 8 << 20;

  private final HttpClients clients;

  record Reply(int status, String body) {}

  EngineClient(HttpOptions options, PageUrl site) {
    this.clients = new HttpClients(options, new Credentials(site, List.of()));
  }

  /** Gets a small text file, through redirects on its own host. */
  Reply download(PageUrl url) {
    try {
      FetchResult result =
          Download.of(
                  new HttpFetcher(clients),
                  url,
                  FetchRequest.Want.SMALL_TEXT,
                  next -> SameSite.host(url, next))
              .result();
      if (result instanceof FetchResult.Failure) {
        throw unreachable(url, result);
      }
      return new Reply(
          result.status(),
          result instanceof FetchResult.Ok ok && ok.body() != null
              ? new String(ok.body().bytes(), UTF_8)
              : "");
    } catch (InterruptedException e) {
      throw Cancellation.after(e);
    }
  }

  Reply post(PageUrl url, String mediaType, String body) {
    Request.Builder request =
        new Request.Builder()
            .post(RequestBody.create(body.getBytes(UTF_8), MediaType.get(mediaType)));
    try (Response response = clients.newCall(url, request).execute()) {
      return new Reply(response.code(), response.peekBody(MAX_REPLY_BYTES).string());
    } catch (IOException e) {
      throw unreachable(url, clients.failure(url, e));
    }
  }

  /** The query is left out, since it may hold a token. */
  private static CrawlException unreachable(PageUrl url, FetchResult failure) {
    return new CrawlException(
        CrawlException.Kind.SEARCH_ENGINE,
        "Cannot reach ",
        url.origin(),
        url.path(),
        ": ",
        failure.describe(),
        ".");
  }

  @Override
  public void close() {
    clients.close();
  }
}
