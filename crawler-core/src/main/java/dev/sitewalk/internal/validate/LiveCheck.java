package dev.sitewalk.internal.validate;

import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.Verdict;
import dev.sitewalk.text.Message;

/** Says what a crawl's verdict on a URL means for a sitemap that lists it. */
final class LiveCheck {
  private LiveCheck() {}

  /** Reports a fault if a crawl would not list the URL, and a warning if it would with a remark. */
  static void report(PageDetails page, int entry, UrlRegistry registry) {
    boolean listed = page.verdict() instanceof Verdict.Listed;
    Message detail = page.detail();
    if (detail != null) {
      registry.report(
          entry,
          Message.of(
              page.page().url(),
              listed ? Message.of(" can be listed, but ", detail) : fault(page.verdict())),
          listed);
    }
  }

  private static Message fault(Verdict verdict) {
    if (verdict instanceof Verdict.Redirect redirect) {
      return Message.of(
          redirect.means() == Verdict.Redirect.Means.HTTP
              ? " redirects (" + redirect.status() + ")"
              : " redirects by a meta refresh",
          " to ",
          redirect.target(),
          "; list the target instead");
    }
    if (verdict instanceof Verdict.NotCanonical other) {
      return Message.of(" is not canonical: it names ", other.canonical(), "; list that instead");
    }
    if (verdict instanceof Verdict.Noindex noindex) {
      return Message.of(" is noindex by ", noindex.directive(), "; remove that or the entry");
    }
    if (verdict instanceof Verdict.Barred) {
      return Message.of(" is blocked: ", verdict.cause(), "; allow it or remove the entry");
    }
    boolean broken =
        verdict instanceof Verdict.HttpError
            || verdict instanceof Verdict.Soft404
            || verdict instanceof Verdict.Failed
            || verdict instanceof Verdict.BrokenRedirect;
    return broken
        ? Message.of(" fails: ", verdict.cause(), "; repair it or remove the entry")
        : Message.of(" should not be listed: ", verdict.cause(), "; remove the entry");
  }
}
