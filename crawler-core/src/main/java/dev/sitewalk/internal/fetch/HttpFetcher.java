package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.fetch.FetchRequest.Want;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import okhttp3.Call;
import okhttp3.Headers;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** One HTTP request through OkHttp. */
public final class HttpFetcher implements Fetcher {
  private static final String ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8";
  private static final Pattern HTML_START =
      Pattern.compile("(?i)\\W*<(!doctype html|html|head|body|title|script|div|h1|p|a|!--)[\\s>]");

  private static final Pattern APACHE_ETAG_SUFFIX = Pattern.compile("-(gzip|br)\"$");

  /** An unwanted body this small is cheaper to read and drop than a new connection is to open. */
  private static final int WORTH_DRAINING = 32 << 10;

  private static final int EXCERPT_BYTES = 16 << 10;
  private static final int ERROR_PAGE_BYTES = 1 << 20;

  /** However little of a run's time is left, a request that it cannot do without gets this long. */
  private static final Duration LEAST_TIME = Duration.ofSeconds(5);

  private final HttpClients clients;
  private final @Nullable Path spool;
  private final Supplier<@Nullable Duration> timeLeft;

  public HttpFetcher(HttpClients clients) {
    this(clients, () -> null, null);
  }

  HttpFetcher(HttpClients clients, Supplier<@Nullable Duration> timeLeft, @Nullable Path spool) {
    this.spool = spool;
    this.clients = clients;
    this.timeLeft = timeLeft;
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
    if (request.cookies() != null) {
      headers.addUnsafeNonAscii("Cookie", request.cookies());
    }
    Call call =
        clients.newCall(
            request.url(),
            new Request.Builder()
                .method(request.want() == Want.HEAD ? "HEAD" : "GET", null)
                .headers(headers.build())
                .tag(AddressGuard.class, request.guard()));
    Duration left = request.want() == Want.FILE ? null : timeLeft.get();
    long cut = left == null ? Long.MAX_VALUE : Math.max(left.toMillis(), LEAST_TIME.toMillis());
    boolean isCut = cut < TimeUnit.NANOSECONDS.toMillis(call.timeout().timeoutNanos());
    if (isCut) {
      call.timeout().timeout(cut, TimeUnit.MILLISECONDS);
    }
    try (Response response = call.execute()) {
      request
          .stopwatch()
          .accept(
              (int)
                  Math.max(
                      1, response.receivedResponseAtMillis() - response.sentRequestAtMillis()));
      FetchResult result = read(request, response);
      boolean bodyRead = result instanceof FetchResult.Ok ok && ok.body() != null;
      long length = response.body().contentLength();
      if (!bodyRead
          && request.want() != Want.HEAD
          && (length > WORTH_DRAINING || (length < 0 && response.code() == 200))) {
        call.cancel();
      }
      return result;
    } catch (AddressGuard.Refusal refusal) {
      return new FetchResult.Barred(String.valueOf(refusal.getMessage()));
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      return isCut && e instanceof InterruptedIOException
          ? new FetchResult.Failure(
              FetchResult.Failure.Kind.OUT_OF_TIME, "no answer came within the time limit")
          : clients.failure(request.url(), e);
    } catch (IllegalArgumentException | IllegalStateException e) {
      // OkHttp reports some malformed answers this way, and one bad page must cost only itself.
      return clients.failure(request.url(), new IOException(e));
    }
  }

  private FetchResult read(FetchRequest request, Response response) throws IOException {
    if (Challenges.isNamedIn(response.headers())) {
      return new FetchResult.HttpError(response.code(), response.headers(), "");
    }
    String location = response.header("Location");
    if (response.isRedirect() && location != null) {
      return new FetchResult.Redirect(
          response.code(),
          location,
          request.url().resolve(location),
          response.headers("Set-Cookie"));
    }
    if (response.code() == 304 && request.isConditional()) {
      return new FetchResult.NotModified(304, response.headers());
    }
    if (response.code() != 200) {
      var error = new FetchResult.HttpError(response.code(), response.headers(), "");
      if (error.isGone() && request.want() == Want.PAGE_OR_ERROR) {
        return new FetchResult.HttpError(
            response.code(), response.headers(), excerpt(response, ERROR_PAGE_BYTES));
      }
      return error.isGone() || error.isTransient()
          ? error
          : new FetchResult.HttpError(
              response.code(), response.headers(), excerpt(response, EXCERPT_BYTES));
    }
    String mediaType = MediaTypes.of(response.header("Content-Type"));
    if (request.want().maxBytes == 0) {
      return new FetchResult.Ok(response.headers(), mediaType, null);
    }
    if (mediaType.isEmpty() && HTML_START.matcher(response.peekBody(256).string()).lookingAt()) {
      mediaType = "text/html";
    }
    if (request.want().isPage() && !MediaTypes.isHtml(mediaType)) {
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
    return Body.asResult(
        response.body().source(), request.want(), response.headers(), mediaType, spool);
  }

  private static String excerpt(Response response, int bytes) {
    try {
      return response.peekBody(bytes).string();
    } catch (IOException unreadable) {
      // The status is the answer, whatever becomes of the body.
      return "";
    }
  }
}
