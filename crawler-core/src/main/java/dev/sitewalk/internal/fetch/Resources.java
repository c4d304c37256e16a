package dev.sitewalk.internal.fetch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sitewalk.internal.url.PageUrl;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import okhttp3.Call;
import okhttp3.Headers;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the scripts and data that a rendered page asks for. They take the same route as every
 * other request, so the rules on credentials, proxies and certificates have one home.
 */
public final class Resources {
  private static final int MAX_BYTES = FetchRequest.Want.PAGE_PART.maxBytes;
  private static final int CACHE_BYTES = 32 << 20;
  private static final Set<String> NOT_FORWARDED =
      Set.of(
          "accept-encoding",
          "host",
          "connection",
          "content-length",
          "if-none-match",
          "if-modified-since");

  private final HttpClients clients;
  private final PageRequests rules;
  private final Pacer pacer;
  private final AddressGuard guard;
  private final @Nullable FolderServer folder;
  private final Cache<PageUrl, Reply> shared =
      Caffeine.newBuilder()
          .maximumWeight(CACHE_BYTES)
          .<PageUrl, Reply>weigher((url, reply) -> 1000 + reply.body().size())
          .executor(Runnable::run)
          .build();

  /**
   * What the browser wants.
   *
   * @param shareable whether the answer is the same for every page, as a script's is
   */
  public record Need(
      PageUrl page,
      PageUrl url,
      String method,
      Map<String, String> headers,
      ByteString body,
      boolean shareable) {}

  /** An answer, decoded. */
  public record Reply(int status, Headers headers, ByteString body) {}

  Resources(
      HttpClients clients,
      PageRequests rules,
      Pacer pacer,
      @Nullable FolderServer folder,
      AddressGuard guard) {
    this.guard = guard;
    this.clients = clients;
    this.rules = rules;
    this.pacer = pacer;
    this.folder = folder;
  }

  /**
   * Fetches one resource, or returns null if the crawl's rules bar it. {@code calls} is given the
   * call once its turn has come, so that it can be cancelled when the page is done.
   */
  public @Nullable Reply load(Need need, Consumer<Call> calls)
      throws IOException, InterruptedException {
    Reply known = need.shareable() ? shared.getIfPresent(need.url()) : null;
    if (known != null || !rules.allows(need)) {
      return known;
    }
    Reply reply;
    if (folder != null && need.url().origin().equals(rules.site().origin())) {
      reply = fromFolder(folder, need.url());
    } else if (rules.isOwn(need)) {
      reply = pacer.inTurn(() -> fromNetwork(need, calls));
      var answer = new FetchResult.HttpError(reply.status(), reply.headers(), "");
      if (answer.isOverload()) {
        pacer.overloaded(need.url(), answer);
      }
    } else {
      reply = fromNetwork(need, calls);
    }
    if (need.shareable() && reply.status() == 200) {
      shared.put(need.url(), reply);
    }
    return reply;
  }

  private Reply fromNetwork(Need need, Consumer<Call> calls) throws IOException {

    Headers.Builder headers = new Headers.Builder();
    need.headers()
        .forEach(
            (name, value) -> {
              if (!NOT_FORWARDED.contains(name.toLowerCase(Locale.ROOT))) {
                headers.addUnsafeNonAscii(name, value);
              }
            });
    boolean bodiless = need.method().equals("GET") || need.method().equals("HEAD");
    Call call =
        clients.newCall(
            need.url(),
            new Request.Builder()
                .tag(AddressGuard.class, guard)
                .headers(headers.build())
                .method(need.method(), bodiless ? null : RequestBody.create(need.body(), null)));
    calls.accept(call);
    try (Response response = call.execute()) {
      if (response.body().source().request(MAX_BYTES + 1L)) {
        throw new IOException("it is over 20 MiB");
      }
      return new Reply(response.code(), response.headers(), response.body().byteString());
    }
  }

  private static Reply fromFolder(FolderServer folder, PageUrl url) {
    FetchResult result = folder.fetch(FetchRequest.of(url, FetchRequest.Want.PAGE_PART));
    try {
      return result instanceof FetchResult.Ok ok && ok.body() != null
          ? new Reply(
              200, Headers.of("Content-Type", ok.mediaType()), ByteString.of(ok.body().bytes()))
          : new Reply(404, Headers.of(), ByteString.EMPTY);
    } finally {
      result.discard();
    }
  }
}
