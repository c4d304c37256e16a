package dev.sitewalk.internal.fetch;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.result.CrawlException;
import java.io.IOException;
import java.nio.file.Path;
import okhttp3.Headers;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** Replaces an HTML body with what a browser makes of it. Status and headers stay the server's. */
final class RenderingFetcher implements Fetcher {
  private final Fetcher next;
  private final Renderer renderer;

  private final @Nullable Path spool;

  RenderingFetcher(Fetcher next, Renderer renderer, @Nullable Path spool) {
    this.spool = spool;
    this.next = next;
    this.renderer = renderer;
  }

  @Override
  public FetchResult fetch(FetchRequest request) throws InterruptedException {
    // Never conditional: an unchanged shell says nothing about what its scripts will show.
    FetchResult result = next.fetch(request.withoutValidators());
    if (!(result instanceof FetchResult.Ok ok) || ok.body() == null) {
      return result;
    }
    byte[] body = ok.body().bytes();
    result.discard();
    Renderer.Outcome outcome = renderer.render(request.url(), ok.headers(), body);
    if (outcome instanceof Renderer.Failed) {
      outcome = renderer.render(request.url(), ok.headers(), body);
    }
    if (outcome instanceof Renderer.Moved moved) {
      return new FetchResult.Redirect(ok.status(), moved.target().toString(), moved.target());
    }
    if (outcome instanceof Renderer.Failed failed) {
      return new FetchResult.Failure(
          FetchResult.Failure.Kind.FINAL, "rendering failed: " + failed.why());
    }
    try {
      Headers headers =
          ok.headers()
              .newBuilder()
              .removeAll(Renderer.SERVED_TYPE)
              .addUnsafeNonAscii(
                  Renderer.SERVED_TYPE, requireNonNullElse(ok.headers().get("Content-Type"), ""))
              .set("Content-Type", "text/html; charset=utf-8")
              .build();
      return Body.asResult(
          new Buffer().writeUtf8(((Renderer.Dom) outcome).html()),
          request.want(),
          headers,
          "text/html",
          spool);
    } catch (IOException e) {
      throw CrawlException.ofFile(
          "use a temporary file in",
          requireNonNullElse(spool, System.getProperty("java.io.tmpdir")),
          e);
    }
  }
}
