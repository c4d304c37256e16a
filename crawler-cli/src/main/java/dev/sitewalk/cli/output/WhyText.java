package dev.sitewalk.cli.output;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.RunResult;
import dev.sitewalk.StoredSite;
import dev.sitewalk.cli.usage.OptionNames;
import dev.sitewalk.result.Edit;
import dev.sitewalk.result.Explanation;
import dev.sitewalk.result.Inlink;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.PageDetails;
import dev.sitewalk.result.Reason;
import dev.sitewalk.result.Run;
import dev.sitewalk.result.Verdict;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The answer of {@code sitewalk why}. */
public final class WhyText {
  private static final int LINKS_SHOWN = 10;
  private static final int STEPS_SHOWN = 30;

  private final List<String> lines = new ArrayList<>();

  private WhyText() {}

  /**
   * Answers from the run behind the published sitemap, and adds what a later run that was not
   * published found.
   */
  public static List<String> about(StoredSite site, String url) {
    WhyText text = new WhyText();
    RunResult result = site.resultFor(url);
    Explanation explanation = result.explain(url);
    if (explanation instanceof Explanation.Met met) {
      text.verdict(met.details());
      if (site.sitemaps().size() > 1) {
        site.sitemapsListing(url).forEach(sitemap -> text.fact("Sitemap", sitemap.file()));
      }
      text.path(met);
      text.inlinks(met.inlinks());
    } else {
      text.neverMet((Explanation.NeverMet) explanation);
    }
    text.source(site, result.run(), url);
    return text.lines;
  }

  private void source(StoredSite site, Run run, String url) {
    boolean published = site.sitemaps().stream().anyMatch(sitemap -> sitemap.run() == run.number());
    heading(
        "From the crawl that ended at "
            + run.ended()
            + (published ? "." : ", whose sitemap was not published."));
    Run last = site.runs().get(0);
    if (last.number() > run.number() && last.outcome() != Run.Outcome.ACCEPTED) {
      String how =
          switch (last.outcome()) {
            case REFUSED -> "was refused";
            case FAILED -> "failed";
            default -> "is not finished";
          };
      lines.add(
          "A later crawl, begun at " + last.began() + ", " + how + " and has changed nothing.");
      if (last.problem() != null) {
        lines.add(OptionNames.format(last.problem()));
      }
      site.result(last.number())
          .flatMap(later -> later.page(url))
          .ifPresent(page -> lines.add("In that crawl, " + sentence(page)));
    }
  }

  private void verdict(PageDetails details) {
    Page page = details.page();
    lines.add(sentence(details));
    if (page.listed() && details.detail() != null) {
      lines.add("Note: " + OptionNames.format(details.detail()) + ".");
    }
    if (details.wall() != null) {
      lines.add(OptionNames.format(details.wall().wayOut()));
    }
    lines.add("");
    fact("Title", page.title());
    fact("Status", page.status());
    fact("Kind", details.kind());
    fact("Change", page.change() == null ? null : page.change() + " in this crawl");
    if (page.listed()) {
      fact("lastmod", details.describeLastmod());
      Edit edit = details.lastEdit();
      fact("Edited", edit == null ? null : edit.describe());
    }
  }

  private static String sentence(PageDetails details) {
    Page page = details.page();
    return page.url()
        + (page.listed()
            ? " is listed."
            : " is not listed ("
                + page.reason()
                + "): "
                + OptionNames.format(requireNonNull(details.detail()))
                + ".");
  }

  private void path(Explanation.Met met) {
    List<Page> path = met.path();
    if (path.isEmpty()) {
      return;
    }
    Integer depth = met.details().page().depth();
    heading(
        depth == null
            ? "No link leads here from the start page. It is known from a seed:"
            : "Shortest path, " + Words.count(depth, "click") + ":");
    if (path.size() > STEPS_SHOWN) {
      lines.add("  …");
    }
    for (int i = Math.max(0, path.size() - STEPS_SHOWN); i < path.size(); i++) {
      Page step = path.get(i);
      lines.add(
          "  "
              + step.url()
              + (i < path.size() - 1 && step.reason() == Reason.REDIRECT ? " (redirects)" : ""));
    }
  }

  private void inlinks(List<Inlink> inlinks) {
    heading(
        inlinks.isEmpty()
            ? "No crawled page links to it."
            : "Linked from "
                + Words.count(inlinks.size(), "page")
                + (inlinks.size() > LINKS_SHOWN ? ", such as:" : ":"));
    inlinks.stream()
        .limit(LINKS_SHOWN)
        .forEach(
            link -> lines.add("  " + link.source() + (link.followed() ? "" : " (not followed)")));
  }

  private void neverMet(Explanation.NeverMet never) {
    lines.add(never.url() + " is not listed: it was never met, since no crawled page links to it.");
    Verdict refusal = never.refusal();
    if (refusal != null) {
      lines.add(
          "Even with a link, it would not be fetched ("
              + refusal.reason()
              + "): "
              + OptionNames.format(refusal.cause())
              + ".");
    } else if (never.cutShort()) {
      lines.add("A limit cut the crawl short, so it may lie behind a page that was not fetched.");
    } else {
      lines.add("If the page exists, link to it, or name it with --seed-urls or --seed-sitemap.");
    }
    if (!never.nearMatches().isEmpty()) {
      heading("Near matches:");
      never.nearMatches().forEach(match -> lines.add("  " + match));
    }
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
