package dev.sitewalk.server.web;

import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.Progress;
import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.Secret;
import dev.sitewalk.server.site.SiteSettings;
import dev.sitewalk.server.site.SiteStatus;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A site as the API gives it. docs/serve.md describes the fields. */
record SiteJson(
    String id,
    String url,
    String state,
    @Nullable Integer listed,
    @Nullable Integer problems,
    boolean cutShort,
    List<Integer> trend,
    @Nullable String message,
    @Nullable String lastRun,
    @Nullable String nextRun,
    String schedule,
    List<String> sitemapUrls,
    @Nullable Progress progress,
    @Nullable SiteSettings settings,
    List<Secret> secrets,
    @Nullable Boolean live) {
  static SiteJson of(SiteView view) {
    SiteStatus.Last last = view.status().last();
    SiteStatus.Published published = view.status().published();
    SiteSettings settings = view.site().settings();
    return new SiteJson(
        view.site().id(),
        view.site().url(),
        stateOf(view),
        published == null ? null : Integer.valueOf(published.listed()),
        published == null ? null : Integer.valueOf(published.problems()),
        published != null && published.cutShort(),
        published == null ? List.of() : published.trend(),
        last == null ? null : last.message(),
        last == null ? null : time(Instant.ofEpochMilli(last.ended())),
        view.next() == null || view.progress() != null ? null : time(view.next()),
        view.site().schedule().describe(),
        published == null ? List.of() : published.urls(),
        view.progress(),
        settings == null ? null : settings.withoutSecrets(),
        settings == null ? List.of() : List.copyOf(settings.secrets().keySet()),
        Optional.ofNullable(published)
            .map(SiteStatus.Published::notLive)
            .map(List::isEmpty)
            .orElse(null));
  }

  static String time(Instant instant) {
    return instant.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  private static String stateOf(SiteView view) {
    SiteStatus.Last last = view.status().last();
    if (view.progress() != null) {
      return view.progress().kind() == Request.Kind.COMPARE ? "comparing" : "crawling";
    }
    if (view.requested() != null) {
      return "waiting";
    }
    return view.status().stopped()
        ? "stopped"
        : last == null ? "new" : last.outcome().name().toLowerCase(Locale.ROOT);
  }
}
