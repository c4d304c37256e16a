package dev.sitewalk.internal.check;

import dev.sitewalk.internal.fetch.Download;
import dev.sitewalk.internal.fetch.FetchRequest;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.Fetcher;
import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.store.CheckQueue;
import dev.sitewalk.text.Words;
import org.jspecify.annotations.Nullable;

/** Finds out whether one address works: with HEAD, and with GET where that does not say yes. */
record AddressCheck(Fetcher fetcher) {
  /** Returns null if it works. */
  CheckQueue.@Nullable Flaw of(CheckQueue.Item item) throws InterruptedException {
    Download end =
        Download.of(
            request -> headThenGet(request, item.image()),
            item.url(),
            FetchRequest.Want.HEAD,
            anywhere -> true);
    FetchResult result = end.result();
    String moved =
        end.url().equals(item.url())
            ? ""
            : ", after a redirect to " + Words.cut(end.url().toString(), 300);
    if (passes(result, item.image())) {
      return null;
    }
    // A page in an image's place may be a login form, unless it is right there.
    if (result instanceof FetchResult.Ok) {
      return new CheckQueue.Flaw(
          moved.isEmpty() ? CheckQueue.Certainty.BROKEN : CheckQueue.Certainty.UNKNOWN,
          "it is a web page, not an image" + moved);
    }
    CheckQueue.Certainty certainty =
        result instanceof FetchResult.HttpError error && error.isGone()
            ? CheckQueue.Certainty.BROKEN
            : result instanceof FetchResult.Failure failure
                    && failure.kind() == FetchResult.Failure.Kind.UNKNOWN_HOST
                ? CheckQueue.Certainty.NO_SUCH_HOST
                : CheckQueue.Certainty.UNKNOWN;
    return new CheckQueue.Flaw(
        certainty,
        result instanceof FetchResult.Redirect
            ? "its redirects lead to no page"
            : result.describe() + moved);
  }

  /** Many servers mishandle HEAD, in every way: 403, 404, 405, 500, a closed connection. */
  private FetchResult headThenGet(FetchRequest head, boolean image) throws InterruptedException {
    FetchResult result = fetcher.fetch(head);
    boolean settled =
        passes(result, image)
            || result instanceof FetchResult.Redirect
            || result instanceof FetchResult.Barred
            || result.status() == 429
            || (result instanceof FetchResult.Failure failure
                && failure.kind() != FetchResult.Failure.Kind.BROKEN);
    return settled ? result : fetcher.fetch(FetchRequest.of(head.url(), FetchRequest.Want.STATUS));
  }

  private static boolean passes(FetchResult result, boolean image) {
    return result instanceof FetchResult.Ok ok
        ? !(image && MediaTypes.isHtml(ok.mediaType()))
        : result.status() / 100 == 2 && !result.isChallenge();
  }
}
