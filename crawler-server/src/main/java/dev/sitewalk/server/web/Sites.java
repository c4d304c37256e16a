package dev.sitewalk.server.web;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.RunResult;
import dev.sitewalk.StoredSite;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Run;
import dev.sitewalk.server.schedule.Scheduler;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.AddedSites;
import dev.sitewalk.server.site.Request;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteSettings;
import dev.sitewalk.server.site.SiteStatus;
import dev.sitewalk.text.Words;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the pages and the API can do with sites, and the refusals that they share. */
final class Sites {
  static final List<String> ACTIONS = List.of("crawl", "stop", "compare", "publish");
  private static final int DEFAULT_BUDGET = 500;
  static final int MAX_BUDGET = 100_000;
  static final String READ_ONLY =
      "This site comes from the config file or the command line, and can be changed only there.";

  /** A result of a million pages takes some 25 MB while it is read. */
  private final Semaphore readers = new Semaphore(2, true);

  private final Scheduler scheduler;
  private final AddedSites added;

  /** Reads a site's stored runs. */
  interface Reader<T> {
    T read(StoredSite stored) throws IOException;
  }

  Sites(Scheduler scheduler, AddedSites added) {
    this.scheduler = scheduler;
    this.added = added;
  }

  Scheduler scheduler() {
    return scheduler;
  }

  Instant now() {
    return added.clock().instant();
  }

  SiteView of(Context request) {
    return byId(request.pathParam("id"));
  }

  SiteView byId(String id) {
    return scheduler
        .site(id)
        .orElseThrow(() -> new HttpResponseException(404, "There is no such site."));
  }

  SiteView add(SiteSettings settings) {
    Site site = added.accept(settings);
    if (scheduler.sites().size() >= AddedSites.MAX_SITES) {
      throw new HttpResponseException(
          409,
          "This server has "
              + Words.number(AddedSites.MAX_SITES)
              + " sites, which is the most that it takes.");
    }
    if (!scheduler.add(site)) {
      throw new HttpResponseException(
          409, byId(site.id()).site().url() + " is among the sites already.");
    }
    return byId(site.id());
  }

  /** Returns the site that has the address of these settings. */
  Optional<SiteView> find(SiteSettings settings) {
    return scheduler.site(accept(settings).id());
  }

  /** Checks settings, and returns the site that they would make. */
  Site accept(SiteSettings settings) {
    return added.accept(settings);
  }

  /**
   * Saves settings, which make a new site if they have another address. Returns the site that has
   * them.
   *
   * @param instead whether the old one then goes, though it has a sitemap
   */
  SiteView save(SiteView view, SiteSettings settings, boolean instead) {
    SiteSettings before = settingsOf(view);
    Site site = accept(settings);
    if (site.id().equals(view.site().id())) {
      scheduler.replace(site);
      return byId(site.id());
    }
    boolean stays = !instead && view.status().published() != null;
    // Two sites must not take turns at replacing one file.
    boolean shared =
        stays && before.publish() != null && before.publish().equals(settings.publish());
    SiteView moved =
        add(
            shared
                ? settings.with("publish", null).withoutSecrets().withSecretsOf(settings)
                : settings);
    if (!stays) {
      remove(view);
    }
    return moved;
  }

  /** Checks new settings for a site, and returns it as they would make it. */
  Site changed(SiteView view, SiteSettings settings) {
    Site site = accept(settings.withSecretsOf(settingsOf(view)));
    if (!site.id().equals(view.site().id())) {
      throw new HttpResponseException(
          400, "A site's address cannot be changed; add the other as a new site.");
    }
    return site;
  }

  static SiteSettings settingsOf(SiteView view) {
    SiteSettings settings = view.site().settings();
    if (settings == null) {
      throw new HttpResponseException(409, READ_ONLY);
    }
    return settings;
  }

  void remove(SiteView view) {
    settingsOf(view);
    scheduler.remove(view.site());
  }

  /** Does one of the {@link #ACTIONS}. */
  void act(SiteView view, String action, Function<String, @Nullable String> parameters)
      throws Exception {
    Request request =
        switch (action) {
          case "crawl" -> Request.CRAWL;
          case "stop" -> Request.STOP;
          case "compare" -> new Request(Request.Kind.COMPARE, budget(parameters.apply("budget")));
          case "publish" ->
              publishAnyway(view, number(parameters.apply("run"), "run", 0, Integer.MAX_VALUE));
          default -> throw new IllegalArgumentException(action);
        };
    if (view.progress() != null && !request.equals(Request.STOP)) {
      throw new HttpResponseException(
          409, "This site is being crawled. Wait for that to end, or stop it.");
    }
    scheduler.request(view.site(), request);
  }

  /** Returns nothing if no run of the site has begun. */
  <T> Optional<T> read(SiteView view, Reader<T> reader) throws Exception {
    if (!readers.tryAcquire(30, TimeUnit.SECONDS)) {
      throw new HttpResponseException(
          503, "The server is busy with other large reports. Try again in a moment.");
    }
    try {
      return scheduler.withState(
          view.site(),
          () -> {
            try (StoredSite stored = view.site().job().crawler().storedSite()) {
              return Optional.of(reader.read(stored));
            } catch (CrawlException e) {
              if (e.kind() == CrawlException.Kind.UNKNOWN_SITE) {
                return Optional.empty();
              }
              throw e;
            }
          });
    } finally {
      readers.release();
    }
  }

  /** Returns the result behind this site's own sitemap, though others share its state. */
  static RunResult resultOf(SiteView view, StoredSite stored) {
    Path folder = view.site().job().sitemap().folder().toAbsolutePath().normalize();
    SiteStatus.Published own = view.status().published();
    return stored.sitemaps().stream()
        .filter(sitemap -> sitemap.file() != null && folder.equals(sitemap.file().getParent()))
        .filter(
            sitemap ->
                own == null
                    || own.files().stream().anyMatch(requireNonNull(sitemap.file())::endsWith))
        .flatMap(sitemap -> stored.result(sitemap.run()).stream())
        .findFirst()
        .orElseGet(stored::latest);
  }

  /** Returns the latest run, if it was refused and can still be published. */
  static Optional<Run> refusedRun(StoredSite stored) {
    return stored.runs().stream()
        .limit(1)
        .filter(
            run ->
                run.outcome() == Run.Outcome.REFUSED
                    && run.listed() > 0
                    && stored.result(run.number()).isPresent())
        .findFirst();
  }

  static int budget(@Nullable String typed) {
    return number(typed, "budget", DEFAULT_BUDGET, MAX_BUDGET);
  }

  static int number(@Nullable String text, String name, int otherwise, int most) {
    if (text == null || text.isEmpty()) {
      return otherwise;
    }
    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < 1 || Integer.parseInt(text) > most) {
      throw new HttpResponseException(
          400,
          name
              + " must be a whole number from 1 to "
              + Words.number(Math.min(most, 999_999_999))
              + ".");
    }
    return Integer.parseInt(text);
  }

  private Request publishAnyway(SiteView view, int run) throws Exception {
    SiteStatus.Last last = view.status().last();
    if (last == null || !last.forcible()) {
      throw new HttpResponseException(
          409, "The last crawl was not held back, so there is nothing to publish anyway.");
    }
    if (run != 0
        && !read(
                view,
                stored -> refusedRun(stored).filter(refused -> refused.number() == run).isPresent())
            .orElse(false)) {
      throw new HttpResponseException(
          409, "That crawl is not the latest one, so it can no longer be published.");
    }
    return new Request(run == 0 ? Request.Kind.FORCE : Request.Kind.PUBLISH, run);
  }
}
