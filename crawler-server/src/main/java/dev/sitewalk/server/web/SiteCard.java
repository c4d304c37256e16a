package dev.sitewalk.server.web;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.Progress;
import dev.sitewalk.server.site.SiteStatus;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Words;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A site as the templates show it. */
public final class SiteCard {
  private final SiteView view;
  private final SiteJson facts;

  SiteCard(SiteView view) {
    this.view = view;
    this.facts = SiteJson.of(view);
  }

  public String name() {
    return Addresses.readable(facts.url().replaceFirst("^https?://", "").replaceFirst("/$", ""));
  }

  public String path() {
    return "/sites/" + facts.id();
  }

  public String state() {
    if (!facts.state().equals("ok")) {
      return facts.state();
    }
    // One page is more often a crawl that got nowhere than a whole site.
    return facts.cutShort() ? "limited" : Objects.equals(facts.listed(), 1) ? "single" : "ok";
  }

  public String label() {
    return switch (state()) {
      case "ok" -> "Up to date";
      case "limited" -> "Cut short";
      case "single" -> "Only one page";
      case "stopped" -> "Paused";
      default -> state().substring(0, 1).toUpperCase(Locale.ROOT) + state().substring(1);
    };
  }

  /** Differs whenever a page about the site is out of date. */
  public String phase() {
    return state() + " " + Objects.hashCode(view.status().last());
  }

  public boolean busy() {
    return view.isBusy();
  }

  /** Returns the sort order: failed or refused sites first, then incomplete ones, then the rest. */
  int rank() {
    SiteStatus.Last last = view.status().last();
    return last != null && last.outcome().isFailure()
        ? 0
        : last != null && last.outcome() == SiteStatus.Outcome.INCOMPLETE ? 1 : 2;
  }

  /** Finds a site by a part of its name or its state, or by the address of any of its pages. */
  boolean matches(String search) {
    String typed = bare(search);
    String own = bare(facts.url());
    return (own + " " + state() + " " + label().toLowerCase(Locale.ROOT)).contains(typed)
        || (typed + "/").startsWith(own + "/");
  }

  private static String bare(String address) {
    return Addresses.readable(address)
        .toLowerCase(Locale.ROOT)
        .replaceFirst("^(https?://)?(www\\.)?", "")
        .replaceFirst("/?([?#].*)?$", "");
  }

  public boolean editable() {
    return view.site().settings() != null;
  }

  public boolean notLive() {
    return Boolean.FALSE.equals(facts.live());
  }

  public boolean forcible() {
    return new Wording(view).offersForce();
  }

  public @Nullable String publishedAt() {
    SiteStatus.Published published = view.status().published();
    return published == null ? null : SiteJson.time(Instant.ofEpochMilli(published.at()));
  }

  public boolean stopped() {
    return view.status().stopped();
  }

  public String schedule() {
    return ClockTime.of(view.site().schedule()).map(ClockTime::describe).orElse(facts.schedule());
  }

  public @Nullable String listed() {
    return facts.listed() == null ? null : Words.number(facts.listed());
  }

  public @Nullable String problems() {
    return facts.problems() == null ? null : Words.number(facts.problems());
  }

  public @Nullable String lastRun() {
    return facts.lastRun();
  }

  public @Nullable String nextRun() {
    return facts.nextRun();
  }

  public @Nullable String node() {
    return view.progress() == null ? null : view.progress().node();
  }

  public @Nullable String done() {
    return view.progress() == null ? null : Words.count(view.progress().done(), "URL");
  }

  public @Nullable Map<String, Object> progress() {
    Progress progress = view.progress();
    return progress == null
        ? null
        : Map.of(
            "any",
            progress.done() > 0,
            "value",
            progress.done(),
            "most",
            progress.done() + progress.queued(),
            "sentence",
            Words.count(progress.done(), "URL")
                + " done, "
                + Words.number(progress.queued())
                + " waiting, "
                + Words.count(progress.errors(), "error")
                + ".",
            "notice",
            progress.notice(),
            "recent",
            progress.recent().stream().map(Addresses::readable).toList());
  }

  /** Returns what went wrong in the last round. */
  public @Nullable Map<String, Object> failure() {
    SiteStatus.Last last = view.status().last();
    if (last == null || last.outcome() == SiteStatus.Outcome.OK) {
      return null;
    }
    boolean stands = last.outcome().isFailure() && facts.listed() != null;
    String what =
        switch (last.outcome()) {
          case FAILED -> "The last crawl failed";
          case REFUSED -> "The last crawl was not published";
          default ->
              last.heldBack()
                  ? "The new sitemap has not gone out"
                  : "The last crawl was incomplete";
        };
    String why =
        last.outcome().isFailure() || view.status().setbacks().isEmpty()
            ? last.message()
            : view.status().setbacks().get(0).why();
    return Map.of(
        "headline",
        what + (stands ? ", so the old sitemap stands." : "."),
        "text",
        Addresses.readable(new Wording(view).now(why)),
        "stands",
        stands,
        "mistyped",
        facts.listed() == null && editable());
  }

  /** Returns a line for an 80 by 20 drawing. A change of a tenth or more fills its height. */
  public @Nullable Map<String, String> trend() {
    List<Integer> counts = facts.trend();
    if (counts.size() < 2) {
      return null;
    }
    int most = Collections.max(counts);
    int least = Collections.min(counts);
    double span = Math.max(most - least, most / 10.0);
    return Map.of(
        "counts",
        counts.toString(),
        "points",
        IntStream.range(0, counts.size())
            .mapToObj(
                i ->
                    80 * i / (counts.size() - 1)
                        + ","
                        + Math.round(10 - 16 * (counts.get(i) - (most + least) / 2.0) / span))
            .collect(joining(" ")));
  }
}
