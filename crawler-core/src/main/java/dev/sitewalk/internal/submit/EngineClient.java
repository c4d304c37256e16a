package dev.sitewalk.internal.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.internal.fetch.Credentials;
import dev.sitewalk.internal.fetch.HttpClients;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.result.CrawlException;
import java.io.IOException;
import java.util.List;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** The requests of a submission. They never carry the site's credentials. */
public final class EngineClient implements AutoCloseable {
  private static final int MAX_REPLY_BYTES = 8 << 20;

  private final HttpClients clients;

  record Reply(int status, String body, @Nullable PageUrl location) {}

  EngineClient(HttpOptions options, PageUrl site) {
    this.clients = new HttpClients(options, new Credentials(site, List.of()));
  }

  Reply get(PageUrl url) {
    return send(url, new Request.Builder());
  }

  Reply post(PageUrl url, String mediaType, String body) {
    return send(
        url,
        new Request.Builder()
            .post(RequestBody.create(body.getBytes(UTF_8), MediaType.get(mediaType))));
  }

  private Reply send(PageUrl url, Request.Builder request) {
    try (Response response = clients.newCall(url, request).execute()) {
      String location = response.isRedirect() ? response.header("Location") : null;
      return new Reply(
          response.code(),
          response.peekBody(MAX_REPLY_BYTES).string(),
          location == null ? null : url.resolve(location));
    } catch (IOException e) {
      // The query is left out, since it may hold a token.
      throw new CrawlException(
          "Cannot reach "
              + url.origin()
              + url.path()
              + ": "
              + clients.failure(url, e).describe()
              + ".");
    }
  }

  @Override
  public void close() {
    clients.close();
  }
}
