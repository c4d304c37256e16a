package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.Fault;
import dev.sitewalk.internal.store.RedirectChain;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Verdict;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import org.jspecify.annotations.Nullable;

/** Spells one URL's reason out as a {@link Verdict}, from its stored facts. */
record Causes(Listing listing, Row row) {
  Verdict verdict(@Nullable Reason reason) {
    if (reason == null) {
      return new Verdict.Listed();
    }
    Scope scope = listing.rules().scope();
    PageUrl url = row.url();
    // Format 1 let an unfinished run replace the facts behind a verdict, so they may be missing.
    Content content = row.content();
    Fault fault = row.fault();
    return switch (reason) {
      case ROBOTS -> new Verdict.Barred(listing.rules().robots().ruleAgainst(url));
      case NOINDEX ->
          new Verdict.Noindex(requireNonNullElse(row.directives().noindex(), "noindex"));
      case CANONICAL -> new Verdict.NotCanonical(listing.address(verdicts().canonical(row.id())));
      case DUPLICATE ->
          new Verdict.Duplicate(
              listing.address(verdicts().original(row.id())), !verdicts().has(row.id(), Mark.COPY));
      case VIEW -> new Verdict.View(viewEvidence());
      case LOCKED -> new Verdict.Locked();
      case REDIRECT -> redirect();
      case HTTP_ERROR -> new Verdict.HttpError(row.answer().status());
      case SOFT_404 -> new Verdict.Soft404();
      case FAILED -> new Verdict.Failed(fault == null ? reason.meaning() : fault.message());
      case EXCLUDED -> requireNonNull(scope.exclusion(url));
      case UNLISTED -> new Verdict.Unlisted(String.valueOf(scope.unlisting(url)));
      case NOFOLLOW -> new Verdict.Nofollow();
      case OUT_OF_SCOPE -> new Verdict.OutOfScope(scope.site().publicRoot().toString());
      case MEDIA_TYPE -> new Verdict.NotAPage(content == null ? "" : content.mediaType());
      case TRAP ->
          new Verdict.Trapped(
              verdicts().trap(row.id()) == 0
                  ? Message.of("an endless run of pages")
                  : listing.traps().get(verdicts().trap(row.id()) - 1).description());
      case TOO_LONG -> new Verdict.TooLong(scope.site().publicAddress(url).length());
      case LIMIT -> new Verdict.BeyondLimit(listing.limits());
      case SIGN_OUT -> new Verdict.SignOut();
      case UNLINKED ->
          verdicts().has(row.id(), Mark.DRAFT) || verdicts().has(row.id(), Mark.UNLINKED_SHELL)
              ? new Verdict.UnlinkedFile(!verdicts().has(row.id(), Mark.DRAFT))
              : unlinked();
    };
  }

  /** Returns null for a listed page of which there is nothing to say. */
  @Nullable Message detail(Verdict verdict) {
    Message cause = verdict instanceof Verdict.Listed ? remark() : verdict.cause();
    if (verdicts().has(row.id(), Mark.DEPARTED) && verdict.reason() != Reason.UNLINKED) {
      return Message.of(verdict.cause(), ", and no page links to it any more");
    }
    Fault fault = row.fault();
    if (fault == null || verdict instanceof Verdict.Failed) {
      return cause;
    }
    return Message.of(
        fault.message(),
        "; it stays as the last crawl found it, for up to a week",
        cause == null ? "" : Message.of("; ", cause));
  }

  private Verdict unlinked() {
    int gate = verdicts().gate(row.id());
    if (gate != 0) {
      return new Verdict.NotReached(
          Message.of(
              "it can be reached only through ",
              listing.address(gate),
              ", which was not fetched (",
              requireNonNull(verdicts().reason(gate)),
              ")"));
    }
    return verdicts().has(row.id(), Mark.MAY_LIE_BEYOND_LIMIT)
        ? new Verdict.NotReached(Message.of("it may lie beyond ", listing.limits()))
        : new Verdict.Unlinked(verdicts().has(row.id(), Mark.DEPARTED));
  }

  private Message viewEvidence() {
    int trial = verdicts().viewRule(row.id());
    return trial != 0
        ? listing.observations().viewRules().get(trial - 1)
        : Message.of(
            "it repeats the title, text or id of ",
            listing.address(verdicts().original(row.id())),
            ", and adds no text of its own (",
            Message.setting(Setting.KEEP, row.url().pathAndQuery() + "$"),
            " lists it anyway)");
  }

  private Verdict redirect() {
    int target = verdicts().redirectTarget(row.id());
    if (row.record() == null || verdicts().has(row.id(), Mark.REDIRECT_LOOP)) {
      return new Verdict.BrokenRedirect(
          target == row.id()
              ? "its redirects lead to "
                  + Words.cut(String.valueOf(row.answer().location()), 200)
                  + ", which counts as the same page"
              : "its redirects loop, or go on for more than " + RedirectChain.MAX_HOPS + " hops");
    }
    Answer answer = row.answer();
    if (target == 0) {
      return row.url().resolve(String.valueOf(answer.location())) != null
          ? new Verdict.RandomRedirect(answer.status())
          : new Verdict.BrokenRedirect(
              "it redirects to " + answer.location() + ", which is no HTTP URL");
    }
    return new Verdict.Redirect(
        answer.location() == null
            ? Verdict.Redirect.Means.REFRESH
            : answer.status() == 200
                ? Verdict.Redirect.Means.SCRIPT
                : answer.status() >= 400
                    ? Verdict.Redirect.Means.SESSION_ID
                    : Verdict.Redirect.Means.HTTP,
        answer.status(),
        listing.address(target));
  }

  private @Nullable Message remark() {
    int id = row.id();
    if (verdicts().has(id, Mark.BAD_CANONICAL)) {
      return Message.of("its canonical, ", badCanonical(), " and is disregarded");
    }
    if (verdicts().has(id, Mark.CANONICAL_OUTSIDE_HEAD)) {
      return Message.of("its canonical stands outside <head> and is disregarded");
    }
    if (verdicts().has(id, Mark.INCOMPLETE_EXTENSION)) {
      return Message.join(
          "; ",
          new ExtensionData(listing, row, new ReturnLinks(listing.store()))
              .faults.stream().distinct().limit(3).toList());
    }
    return verdicts().has(id, Mark.BARRED_TO_GOOGLEBOT)
        ? Message.of("robots.txt bars it to Googlebot")
        : null;
  }

  private String badCanonical() {
    int target = verdicts().canonical(row.id());
    if (target == 0) {
      Content content = row.content();
      return requireNonNullElse(
          content == null ? null : content.facts().unusableCanonical(), "as written, is unusable");
    }
    Reason reason = verdicts().reason(target);
    return listing.address(target)
        + (reason == Reason.CANONICAL
            ? ", leads back to it"
            : ", is not listable (" + reason + ")");
  }

  private Verdicts verdicts() {
    return listing.verdicts();
  }
}
