package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.fetch.FetchRequest.Want;
import java.io.IOException;
import java.util.regex.Pattern;
import okhttp3.Call;
import okhttp3.Headers;
import okhttp3.Request;
import okhttp3.Response;

/** One HTTP request through OkHttp. */
public final class HttpFetcher implements Fetcher {
  private static final String ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8";
  private static final Pattern HTML_START =
      Pattern.compile("(?i)\\W*<(!doctype html|html|head|body|title|script|div|h1|p|a|!--)[\\s>]");

  private static final Pattern APACHE_ETAG_SUFFIX = Pattern.compile("-(gzip|br)\"$");

  /** An unwanted body this small is cheaper to read and drop than a new connection is to open. */
  private static final int WORTH_DRAINING = 32 << 10;

  private final HttpClients clients;

  public HttpFetcher(HttpClients clients) {
    this.clients = clients;
  }

  @Override
  public FetchResult fetch(FetchRequest request) throws InterruptedException {
    Headers.Builder headers = new Headers.Builder().add("Accept", ACCEPT);
    if (request.etag() != null) {
      // Apache adds -gzip or -br to the ETag that it sends, and then fails to recognise it.
      String plain = APACHE_ETAG_SUFFIX.matcher(request.etag()).replaceFirst("\"");
      headers.addUnsafeNonAscii(
          "If-None-Match", plain.equals(request.etag()) ? plain : request.etag() + ", " + plain);
    }
    if (request.lastModified() != null) {
      headers.addUnsafeNonAscii("If-Modified-Since", request.lastModified());
    }
    Call call = clients.newCall(request.url(), new Request.Builder().headers(headers.build()));
    try (Response response = call.execute()) {
      FetchResult result = read(request, response);
      boolean bodyRead = result instanceof FetchResult.Ok ok && ok.body() != null;
      long length = response.body().contentLength();
      if (!bodyRead && (length > WORTH_DRAINING || (length < 0 && response.code() == 200))) {
        call.cancel();
      }
      return result;
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      return clients.failure(request.url(), e);
    } catch (IllegalArgumentException | IllegalStateException e) {
      // OkHttp reports some malformed answers this way, and one bad page must cost only itself.
      return clients.failure(request.url(), new IOException(e));
    }
  }

  private static FetchResult read(FetchRequest request, Response response) throws IOException {
    String location = response.header("Location");
    if (response.isRedirect() && location != null) {
      return new FetchResult.Redirect(response.code(), location, request.url().resolve(location));
    }
    if (response.code() == 304 && request.isConditional()) {
      return new FetchResult.NotModified(response.headers());
    }
    if (response.code() != 200) {
      return new FetchResult.HttpError(response.code(), response.headers());
    }
    String mediaType = MediaTypes.of(response.header("Content-Type"));
    if (mediaType.isEmpty() && HTML_START.matcher(response.peekBody(256).string()).lookingAt()) {
      mediaType = "text/html";
    }
    if (request.want() == Want.PAGE && !MediaTypes.isHtml(mediaType)) {
      return new FetchResult.Ok(response.headers(), mediaType, null);
    }
    String encoding = response.header("Content-Encoding");
    if (encoding != null && encoding.matches("(?i)deflate|zstd|compress")) {
      throw new IOException("it uses Content-Encoding " + encoding + ", which was not offered");
    }
    if (request.want() != Want.SMALL_TEXT
        && response.body().contentLength() > request.want().maxBytes) {
      return Failures.tooLarge(request.want());
    }
    return Body.asResult(response.body().source(), request.want(), response.headers(), mediaType);
  }
}
