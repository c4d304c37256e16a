package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.graph.LinkFollower;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.result.Reason;
import org.jspecify.annotations.Nullable;

/** The exact cause of one URL's verdict, in words. */
record Explanation(Listing listing, int id, PageUrl url, @Nullable PageRecord record) {
  /** Returns null for a listed page of which there is nothing to say. */
  @Nullable String text() {
    Reason reason = verdicts().reason(id);
    String cause = reason == null ? remark() : cause(reason);
    PageRecord.Fault fault = record == null ? null : record.fault();
    if (fault == null || reason == Reason.FAILED) {
      return cause;
    }
    return fault.message()
        + "; its last known facts are kept for up to a week"
        + (cause == null ? "" : "; " + cause);
  }

  String cause(Reason reason) {
    Scope scope = listing.rules().scope();
    // A crawl that is under way may have replaced the facts behind the last finished crawl's
    // verdict.
    PageRecord.Content content = record == null ? null : record.content();
    PageRecord.Fault fault = record == null ? null : record.fault();
    return switch (reason) {
      case ROBOTS -> listing.rules().robots().ruleAgainst(url);
      case NOINDEX ->
          "it carries "
              + requireNonNullElse(
                  content == null ? null : content.directives().noindex(), "noindex");
      case CANONICAL -> "it names " + related() + " as canonical";
      case DUPLICATE -> "it serves the same bytes as " + related();
      case REDIRECT -> redirect();
      case HTTP_ERROR -> "HTTP " + requireNonNull(record).status();
      case FAILED -> fault == null ? reason.meaning() : fault.message();
      case EXCLUDED -> "it " + scope.exclusion(url);
      case UNLISTED -> "it matches --unlist " + scope.unlisting(url);
      case NOFOLLOW -> "every link to it is nofollow, ugc or sponsored, or on a nofollow page";
      case OUT_OF_SCOPE -> "it is not under " + scope.site().publicRoot();
      case MEDIA_TYPE ->
          content == null || content.mediaType().isEmpty()
              ? "it has no Content-Type"
              : "its Content-Type is " + content.mediaType();
      case TRAP ->
          verdicts().related(id) == 0
              ? reason.meaning()
              : "it is part of a trap: " + listing.traps().get(verdicts().related(id) - 1);
      case TOO_LONG ->
          "it has "
              + Words.number(scope.site().publicAddress(url).length())
              + " characters once encoded; the most allowed is 2,047";
      case LIMIT -> "it was not fetched within --max-pages, --max-depth or --max-time";
      case SIGN_OUT -> "it looks like a sign-out link, which would end the login";
      case UNLINKED -> "no page that was reached links to it any more";
    };
  }

  private String redirect() {
    if (record == null || verdicts().has(id, Mark.REDIRECT_LOOP)) {
      return "its redirects "
          + (verdicts().related(id) == id
              ? "lead to "
                  + Words.cut(String.valueOf(requireNonNull(record).location()), 200)
                  + ", which counts as the same page"
              : "loop, or go on for more than " + LinkFollower.MAX_REDIRECTS + " hops");
    }
    if (verdicts().related(id) == 0) {
      return "it redirects to " + record.location() + ", which is no HTTP URL";
    }
    String how =
        record.location() == null
            ? "it refreshes at once"
            : record.status() == 200
                ? "a script on it changes the location"
                : "it redirects (" + record.status() + ")";
    return how + " to " + related();
  }

  private @Nullable String remark() {
    if (verdicts().has(id, Mark.BAD_CANONICAL)) {
      int target = verdicts().related(id);
      Reason reason = verdicts().reason(target);
      String why =
          target == 0
              ? "is no HTTP URL"
              : reason == Reason.CANONICAL
                  ? "leads back to it"
                  : "is not listable (" + reason + ")";
      return "its canonical, "
          + (target != 0
              ? related()
              : record != null && record.content() != null
                  ? record.content().facts().unusableCanonical()
                  : "as written")
          + ", "
          + why
          + " and is disregarded";
    }
    if (verdicts().has(id, Mark.CANONICAL_OUTSIDE_HEAD)) {
      return "its canonical stands outside <head> and is disregarded";
    }
    if (verdicts().has(id, Mark.INCOMPLETE_EXTENSION)) {
      return new ExtensionData(listing, new Row(id, url, record))
          .faults.stream().distinct().limit(3).collect(joining("; "));
    }
    return verdicts().has(id, Mark.BARRED_TO_GOOGLEBOT) ? "robots.txt bars it to Googlebot" : null;
  }

  private Verdicts verdicts() {
    return listing.verdicts();
  }

  private String related() {
    return listing.address(verdicts().related(id));
  }
}
