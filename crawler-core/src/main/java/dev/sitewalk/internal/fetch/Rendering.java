package dev.sitewalk.internal.fetch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import java.io.IOException;
import java.nio.file.Path;
import okhttp3.Headers;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** Replaces an HTML body with what a browser makes of it. Status and headers stay the server's. */
public final class Rendering {
  private final Renderer renderer;
  private final @Nullable Path spool;

  Rendering(Renderer renderer, @Nullable Path spool) {
    this.spool = spool;
    this.renderer = renderer;
  }

  /** Takes an answer that has a body, and leaves that open. */
  public FetchResult of(PageUrl url, FetchResult.Ok ok) throws InterruptedException {
    byte[] body = requireNonNull(ok.body()).bytes();
    Renderer.Outcome outcome = renderer.render(url, ok.headers(), body);
    if (outcome instanceof Renderer.Failed) {
      outcome = renderer.render(url, ok.headers(), body);
    }
    if (outcome instanceof Renderer.Moved moved) {
      return new FetchResult.Redirect(ok.status(), moved.target().toString(), moved.target());
    }
    if (outcome instanceof Renderer.Blank) {
      return new FetchResult.Failure(
          FetchResult.Failure.Kind.RENDERING, "rendering failed: the page stayed empty");
    }
    if (outcome instanceof Renderer.Failed failed) {
      return new FetchResult.Failure(
          FetchResult.Failure.Kind.RENDERING, "rendering failed: " + failed.why());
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
          FetchRequest.Want.PAGE,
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
