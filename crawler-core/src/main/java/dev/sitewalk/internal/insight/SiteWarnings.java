package dev.sitewalk.internal.insight;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Wall;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Findings about a site as a whole. */
public final class SiteWarnings {
  private final Listing listing;
  private final Verdicts verdicts;

  public SiteWarnings(Listing listing) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
  }

  List<Message> of(Finding.Kind kind) {
    return switch (kind) {
      case NEEDS_RENDERING -> new ScriptWarnings(listing).needsRendering();
      case FRAGMENT_ROUTES -> new ScriptWarnings(listing).fragmentRoutes();
      case UNUSED_HREFLANG ->
          when(
              !listing.rules().settings().extensions().has(Extension.HREFLANG)
                  && verdicts.ids(Mark.TRANSLATED).anyMatch(verdicts::isListed),
              "Pages name their versions in other languages; ",
              Setting.HREFLANG,
              " puts those into the sitemap too.");
      case NOFOLLOW_START ->
          when(
              verdicts.ids(Reason.NOFOLLOW).anyMatch(id -> verdicts.depth(id) == 1)
                  && verdicts.ids(Mark.FETCHED).noneMatch(id -> verdicts.depth(id) > 0)
                  && !verdicts.isCutShort(),
              "The start page's links are nofollow, so neither this crawl nor a search engine gets past it. If the site is yours, ",
              Setting.FOLLOW_NOFOLLOW,
              " follows them, and so does ",
              Setting.STAGING,
              " where a staging host marks every page.");
      case COMMON_CANONICAL -> commonCanonical();
      case CANONICAL_ON_TWIN -> canonicalTwin();
      case REDIRECT_TO_OTHER_PORT -> redirectToOtherPort();
      case BEHIND_LOGIN ->
          when(
              listing.rules().scope().loggedIn(),
              "The crawl was logged in, so the sitemap may list pages that search engines cannot see.");
      case WALL -> listing.observations().walls().stream().map(Wall::description).toList();
      case NO_DATES ->
          when(
              verdicts.ids(Mark.DATED).noneMatch(verdicts::isListed),
              "No page states a believable date, so none has a lastmod yet. Each gets one when a recrawl sees it change.");
      case LOCAL_ADDRESSES ->
          when(
              listing.site().publicRoot().isLoopback(),
              "The sitemap's URLs work only on this machine. To list the public ones, give ",
              Setting.PUBLIC_URL,
              ".");
      default -> listing.observations().notes(kind);
    };
  }

  /** Says why nothing is listed, by the commonest reason among the pages that were fetched. */
  public Message whyNothingIsListed() {
    Map<Reason, Long> counts =
        verdicts
            .ids(Mark.FETCHED)
            .mapToObj(id -> requireNonNull(verdicts.reason(id)))
            .collect(Collectors.groupingBy(reason -> reason, TreeMap::new, Collectors.counting()));
    if (counts.size() > 1) {
      counts.remove(Reason.REDIRECT);
    }
    if (counts.isEmpty()) {
      return Message.of("No page was found that can be listed.");
    }
    Map.Entry<Reason, Long> commonest =
        Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
    PageDetails example =
        listing.details(
            verdicts
                .ids(Mark.FETCHED)
                .filter(id -> verdicts.reason(id) == commonest.getKey())
                .findFirst()
                .orElseThrow());
    Message why =
        Message.of(
            "No page can be listed, so no sitemap was written. The commonest reason is ",
            commonest.getKey(),
            " (",
            Words.count(commonest.getValue(), "page"),
            "), as with ",
            example.page().url(),
            ": ",
            example.verdict().cause(),
            ".");
    List<Message> staging =
        when(
            verdicts.starts().anyMatch(id -> verdicts.reason(id) == Reason.NOINDEX),
            "If this is a staging or preview host that blocks every page, use ",
            Setting.STAGING,
            ".");
    return Message.join(
        " ", Stream.of(List.of(why), staging, commonCanonical()).flatMap(List::stream).toList());
  }

  /**
   * A server behind a proxy often puts its own port into the redirect that adds a folder's slash.
   */
  private List<Message> redirectToOtherPort() {
    return verdicts
        .ids(Reason.REDIRECT)
        .filter(id -> verdicts.reason(verdicts.redirectTarget(id)) == Reason.OUT_OF_SCOPE)
        .filter(
            id -> {
              PageUrl from = listing.store().url(id);
              PageUrl to = listing.store().url(verdicts.redirectTarget(id));
              return SameSite.host(from, to)
                  && !SameSite.twins(from, to)
                  && Site.spelling(from).equals(Site.spelling(to));
            })
        .limit(3)
        .mapToObj(
            id ->
                Message.of(
                    listing.address(id),
                    " redirects to another port, ",
                    listing.address(verdicts.redirectTarget(id)),
                    ", so what lies behind it is not listed. A server behind a proxy probably leaks its inner port; in nginx, set absolute_redirect off."))
        .toList();
  }

  private List<Message> canonicalTwin() {
    IntSummaryStatistics pages =
        verdicts.ids(Mark.CANONICAL_ON_TWIN).filter(verdicts::isListed).summaryStatistics();
    Content example =
        pages.getCount() * 2 > verdicts.listed().count()
            ? listing.store().row(pages.getMin()).content()
            : null;
    String twin = example == null ? null : example.facts().canonicalTwin();
    return twin == null
        ? List.of()
        : List.of(
            Message.of(
                "Most pages name ",
                twin,
                " in their canonical, but the sitemap lists ",
                listing.site().publicRoot().origin(),
                ". Start from that address, or use ",
                Setting.PUBLIC_URL,
                " ",
                twin,
                "."));
  }

  private List<Message> commonCanonical() {
    Supplier<IntStream> targets = () -> verdicts.ids(Reason.CANONICAL).map(verdicts::canonical);
    long pages = verdicts.listed().count() + targets.get().count();
    if (targets.get().count() * 2 <= pages) {
      return List.of();
    }
    String origin =
        majority(() -> targets.get().mapToObj(id -> listing.store().url(id).origin()), pages);
    if (origin != null && !origin.equals(listing.site().root().origin())) {
      return List.of(
          Message.of(
              "Most pages name ",
              origin,
              " as their canonical host. If the site is published there, use ",
              Setting.PUBLIC_URL,
              " ",
              origin,
              "."));
    }
    Integer target = majority(() -> targets.get().boxed(), pages);
    return target == null || pages <= 2
        ? List.of()
        : List.of(
            Message.of(
                "Most pages name ",
                listing.address(target),
                " as their canonical, which keeps them all out. A template probably states it for every page."));
  }

  /** Finds the value that over half of all pages have, by Boyer and Moore's vote. */
  private static <T> @Nullable T majority(Supplier<Stream<T>> values, long pages) {
    AtomicReference<T> leader = new AtomicReference<>();
    AtomicLong lead = new AtomicLong();
    values
        .get()
        .forEach(
            value -> {
              if (lead.get() == 0) {
                leader.set(value);
              }
              lead.addAndGet(value.equals(leader.get()) ? 1 : -1);
            });
    return values.get().filter(value -> value.equals(leader.get())).count() * 2 > pages
        ? leader.get()
        : null;
  }

  private static List<Message> when(boolean applies, Object... words) {
    return applies ? List.of(Message.of(words)) : List.of();
  }
}
