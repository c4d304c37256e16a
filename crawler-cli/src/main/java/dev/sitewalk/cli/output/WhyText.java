package dev.sitewalk.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.insight.Inlinks;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Reason;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** The answer of {@code sitewalk why}. */
public final class WhyText {
  private static final int LINKS_SHOWN = 10;
  private static final int STEPS_SHOWN = 30;
  private static final int NEAR_MATCHES = 5;

  private final Listing listing;
  private final Verdicts verdicts;
  private final List<String> lines = new ArrayList<>();

  public WhyText(Listing listing) {
    this.listing = listing;
    this.verdicts = listing.verdicts();
  }

  public List<String> about(PageUrl typed) {
    PageUrl url = listing.rules().site().adopt(typed);
    int id = listing.store().find(url);
    if (verdicts.isMet(id)) {
      verdict(id);
      path(id);
      inlinks(id);
    } else {
      neverMet(url);
    }
    lines.add("");
    lines.add(
        "From the crawl that ended at "
            + listing.finished()
            + (listing.isPublished() ? "." : ", whose sitemap was not published."));
    return lines;
  }

  private void verdict(int id) {
    Page page = listing.page(id);
    lines.add(
        page.url()
            + (page.listed()
                ? " is listed."
                : " is not listed (" + page.reason() + "): " + page.detail() + "."));
    if (page.listed() && page.detail() != null) {
      lines.add("Note: " + page.detail() + ".");
    }
    lines.add("");
    fact("Title", page.title());
    fact("Status", page.status());
    fact("Change", page.change() == null ? null : page.change() + " in the latest crawl");
    PageRecord.Content content = page.listed() ? listing.store().row(id).content() : null;
    if (content != null) {
      History.Lastmod lastmod = content.history().lastmod();
      fact(
          "lastmod",
          lastmod == null
              ? "none: neither the server nor the page gave a believable date, and no change has been seen"
              : lastmod.date()
                  + switch (lastmod.source()) {
                    case HEADER -> ", from the Last-Modified header";
                    case PAGE -> ", from the page's article:modified_time or JSON-LD dateModified";
                    case SEEN -> ", when a crawl saw that its content had changed";
                    case FILE -> ", from the file's time";
                  });
    }
  }

  private void path(int id) {
    if (verdicts.reason(id) == Reason.UNLINKED) {
      return;
    }
    List<Integer> steps =
        IntStream.iterate(id, step -> step != 0, verdicts::referrer)
            .limit(STEPS_SHOWN)
            .boxed()
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.reverse(steps);
    heading(
        verdicts.depth(id) < 0
            ? "No link leads here from the start page. It is known from a seed:"
            : "Shortest path, " + Words.count(verdicts.depth(id), "click") + ":");
    if (verdicts.referrer(steps.get(0)) != 0) {
      lines.add("  …");
    }
    steps.forEach(
        step ->
            lines.add(
                "  "
                    + listing.address(step)
                    + (step != id && verdicts.reason(step) == Reason.REDIRECT
                        ? " (redirects)"
                        : "")));
  }

  private void inlinks(int id) {
    List<String> shown = new ArrayList<>();
    AtomicInteger count = new AtomicInteger();
    Inlinks.forEach(
        listing,
        target -> target == id,
        (page, target, followed) -> {
          if (count.incrementAndGet() <= LINKS_SHOWN) {
            shown.add(
                "  "
                    + listing.rules().site().publicAddress(page.url())
                    + (followed ? "" : " (not followed)"));
          }
        });
    heading(
        count.get() == 0
            ? "No crawled page links to it."
            : "Linked from "
                + Words.count(count.get(), "page")
                + (count.get() > LINKS_SHOWN ? ", such as:" : ":"));
    lines.addAll(shown);
  }

  private void neverMet(PageUrl url) {
    lines.add(
        listing.rules().site().publicAddress(url)
            + " is not listed: it was never met. No crawled page links to it.");
    Reason refusal = listing.rules().scope().refusal(url);
    if (refusal != null) {
      lines.add(
          "It would not be fetched even then ("
              + refusal
              + "): "
              + listing.explainRefusal(url, refusal)
              + ".");
    } else if (verdicts.ids(Reason.LIMIT).findAny().isPresent()) {
      lines.add("A limit cut the crawl short, so it may lie behind a page that was not fetched.");
    } else {
      lines.add("If the page exists, link to it, or name it with --seed-urls or --seed-sitemap.");
    }
    List<String> near = nearMatches(url);
    if (!near.isEmpty()) {
      heading("Near matches:");
      near.forEach(match -> lines.add("  " + match));
    }
  }

  /**
   * Finds URLs that are a few edits away, or have the same last name in another folder. Listed ones
   * come first among equals.
   */
  private List<String> nearMatches(PageUrl url) {
    String wanted = comparable(url);
    String name =
        wanted.substring(Math.max(0, Math.max(wanted.lastIndexOf('/'), wanted.lastIndexOf('='))));
    int mostEdits = Math.min(6, 1 + name.length() / 4);
    LevenshteinDistance edits = new LevenshteinDistance(mostEdits);
    TreeSet<Map.Entry<Integer, String>> nearest =
        new TreeSet<>(
            Map.Entry.<Integer, String>comparingByKey()
                .thenComparing(Map.Entry.comparingByValue()));
    listing
        .store()
        .forEachByUrl(
            id -> verdicts.isMet(id) && verdicts.reason(id) != Reason.OUT_OF_SCOPE,
            row -> {
              String other = comparable(row.url());
              int distance = edits.apply(wanted, other);
              if (distance >= 0
                  || (name.length() > 3 && other.contains(name))
                  || wanted.startsWith(other + "?")) {
                int rank =
                    2 * (distance >= 0 ? distance : mostEdits + 1)
                        + (verdicts.isListed(row.id()) ? 0 : 1);
                nearest.add(Map.entry(rank, listing.rules().site().publicAddress(row.url())));
              }
              if (nearest.size() > NEAR_MATCHES) {
                nearest.pollLast();
              }
            });
    return nearest.stream().map(Map.Entry::getValue).toList();
  }

  private static String comparable(PageUrl url) {
    return URLDecoder.decode(
            Site.spelling(url) + (url.query() == null ? "" : "?" + url.query()), UTF_8)
        .toLowerCase(Locale.ROOT);
  }

  private void heading(String text) {
    if (!lines.get(lines.size() - 1).isEmpty()) {
      lines.add("");
    }
    lines.add(text);
  }

  private void fact(String name, @Nullable Object value) {
    if (value != null) {
      lines.add(String.format(Locale.ROOT, "%-9s%s", name, value));
    }
  }
}
