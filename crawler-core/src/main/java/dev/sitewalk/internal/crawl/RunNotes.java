package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.dates.DateReview;
import dev.sitewalk.internal.dates.UnusedSelectors;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.listing.Observations;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Verdict;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The site-wide findings that only the run itself can know, or that are too costly to work out on
 * each reading.
 */
final class RunNotes {

  private RunNotes() {}

  static Map<Finding.Kind, List<Message>> of(Listing listing, RunParts parts, DateReview dates) {
    Opening opening = parts.opening;
    Verdicts verdicts = listing.verdicts();
    // A home page may well have a login box. It is a login form if it is no page to list, or leads
    // to hardly any.
    boolean closed =
        opening.start().ids().stream().noneMatch(verdicts::isListed)
            || verdicts.listed().count() <= Observations.PAGES_AROUND_A_LOGIN;
    Map<Finding.Kind, List<Message>> notes =
        new EnumMap<>(
            Map.of(
                Finding.Kind.NEEDS_COOKIE,
                parts.pipeline.cookies().wasPassed()
                    ? List.of(
                        Message.of(
                            "Pages redirect to themselves until a cookie is sent. sitewalk kept it along each redirect, but search engines may not get in."))
                    : List.of(),
                Finding.Kind.TIME_UP,
                parts.time.hasPutOff()
                    ? List.of(
                        Message.of(
                            Setting.MAX_TIME,
                            " ran out. Pages not reached keep their old entries, and new ones may be missing."))
                    : List.of(),
                Finding.Kind.UNUSED_SEEDS,
                Stream.concat(
                        parts.seeds.warnings().stream(), parts.siteSitemaps.warnings().stream())
                    .toList(),
                Finding.Kind.SITE_SITEMAP,
                parts.siteSitemaps.note(id -> verdicts.isListed(id) && verdicts.depth(id) < 0),
                Finding.Kind.NEEDS_RENDERING,
                Stream.ofNullable(parts.noBrowser).toList(),
                Finding.Kind.LOGIN_FORM,
                opening.start().loginForm().filter(form -> closed).stream().toList(),
                Finding.Kind.SOFT_404_UNCHECKED,
                opening.profile().probe().shell()
                    ? List.of(
                        Message.of(
                            "The site answers unknown addresses with a JavaScript page, so missing pages can be detected only with ",
                            Setting.RENDER,
                            "."))
                    : List.of(),
                Finding.Kind.LEARNED_RULE,
                Stream.of(
                        opening.learned().ids().rules(),
                        opening.learned().renderTrials().rules(),
                        randomRedirects(listing))
                    .flatMap(List::stream)
                    .toList(),
                Finding.Kind.UNCOUNTED_CHANGE,
                dates.notes(verdicts),
                Finding.Kind.UNUSED_SELECTOR,
                UnusedSelectors.of(listing)));
    notes.put(Finding.Kind.BASELINE, parts.published == null ? List.of() : parts.published.notes());
    return notes;
  }

  private static List<Message> randomRedirects(Listing listing) {
    Verdicts verdicts = listing.verdicts();
    return verdicts
        .ids(Reason.REDIRECT)
        .filter(id -> verdicts.redirectTarget(id) == 0)
        .mapToObj(listing::details)
        .filter(page -> page.verdict() instanceof Verdict.RandomRedirect)
        .limit(3)
        .map(
            page ->
                Message.of(
                    page.page().url(),
                    " redirects to another page on each load, and was not followed. ",
                    Setting.NO_TRAP_DETECTION,
                    " undoes that."))
        .toList();
  }
}
