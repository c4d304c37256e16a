package dev.sitewalk.server.web;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.options.Check;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.round.Schedule;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteSettings;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import io.javalin.http.Context;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A site's settings as the fields of a form, and back. */
final class SettingsForm {
  private SettingsForm() {}

  static SiteSettings defaults(String url) {
    return new SiteSettings(
        url, null, null, null, null, null, null, null, List.of(), List.of(), List.of(), List.of(),
        List.of(), List.of(), List.of(), false, false, false, false, null);
  }

  /** {@code idOf} gives the id of the site at an address. */
  static SiteSettings read(Context request, SiteView view, UnaryOperator<String> idOf) {
    boolean served = request.formParam("serveSitemap") != null;
    SiteSettings before = Sites.settingsOf(view);
    String url = requireNonNullElse(text(request, "url"), before.url());
    String id = idOf.apply(url);
    return new SiteSettings(
        url,
        text(request, "cron") == null ? text(request, "every") : null,
        text(request, "cron"),
        text(request, "timezone"),
        text(request, "strategy"),
        number(request, "maxPages", Setting.MAX_PAGES),
        number(request, "maxDepth", Setting.MAX_DEPTH),
        text(request, "delay"),
        lines(request, "include"),
        lines(request, "exclude"),
        lines(request, "unlist"),
        lines(request, "keep"),
        lines(request, "stripParams"),
        lines(request, "keepParams"),
        request.formParams("checks"),
        request.formParam("followNofollow") != null,
        request.formParam("noTrapDetection") != null,
        request.formParam("images") != null,
        served,
        served == before.serveSitemap() && id.equals(view.site().id())
            ? before.sitemapUrl()
            : served ? Downloads.publicFolder(request, id) : null);
  }

  /** Returns the fields as they were sent, so that a mistake in one loses none. */
  static Map<String, Object> asSent(Context request) {
    Map<String, Object> fields = new HashMap<>();
    request.formParamMap().forEach((name, values) -> fields.put(name, values.get(0)));
    return withChoices(fields, request.formParam("strategy"), request.formParams("checks"));
  }

  /** Shows what the form has fields for, and so nothing that is secret. */
  static Map<String, Object> of(Site site) {
    CrawlOptions options = site.job().options();
    SiteSettings typed = site.settings();
    Map<String, Object> fields = new HashMap<>();
    if (site.schedule() instanceof Schedule.Cron cron) {
      fields.putAll(
          Map.of(
              "cron",
              cron.expression(),
              "timezone",
              cron.zone().normalized().equals(ZoneOffset.UTC) ? "" : cron.zone()));
    } else {
      fields.put(
          "every",
          typed == null
              ? Words.duration(((Schedule.Every) site.schedule()).interval())
              : requireNonNullElse(typed.every(), "1d"));
    }
    fields.put("url", typed == null ? site.url() : typed.url());
    Duration delay = options.http().delay();
    fields.putAll(
        Map.of(
            "maxPages",
            options.maxPages() == CrawlOptions.UNLIMITED ? "" : options.maxPages(),
            "maxDepth",
            options.maxDepth() == CrawlOptions.UNLIMITED ? "" : options.maxDepth(),
            "delay",
            typed != null
                ? requireNonNullElse(typed.delay(), "")
                : delay.isZero() ? "" : Words.duration(delay),
            "include",
            String.join("\n", options.include()),
            "exclude",
            String.join("\n", options.exclude()),
            "unlist",
            String.join("\n", options.unlist()),
            "stripParams",
            String.join("\n", options.stripParams()),
            "keepParams",
            String.join("\n", options.keepParams()),
            "images",
            options.extensions().has(Extension.IMAGES),
            "serveSitemap",
            site.servesSitemap()));
    fields.put("keep", String.join("\n", options.keep()));
    fields.put("followNofollow", options.followNofollow());
    fields.put("noTrapDetection", !options.detectTraps());
    return withChoices(
        fields,
        options.strategy().toString(),
        options.checks().stream().map(Check::toString).toList());
  }

  private static Map<String, Object> withChoices(
      Map<String, Object> fields, @Nullable String strategy, List<String> checks) {
    fields.put(
        "strategies",
        Stream.of(Strategy.values())
            .map(each -> Map.of("name", each, "chosen", each.toString().equals(strategy)))
            .toList());
    fields.put(
        "checks",
        Stream.of(Check.values())
            .map(
                each ->
                    Map.of(
                        "name",
                        each,
                        "chosen",
                        checks.contains(each.toString()),
                        "words",
                        switch (each) {
                          case EXTERNAL -> "Links to other sites";
                          case IMAGES -> "Images";
                          case ANCHORS -> "Links to a part of a page";
                        }))
            .toList());
    return fields;
  }

  private static @Nullable String text(Context request, String name) {
    String value = request.formParam(name);
    return value == null || value.isBlank() ? null : unquoted(value);
  }

  private static @Nullable Integer number(Context request, String name, Setting setting) {
    String text = text(request, name);
    InvalidSettingException.require(
        text == null || text.matches("\\d{1,9}"), setting, "takes a whole number");
    return text == null ? null : Integer.valueOf(text);
  }

  private static List<String> lines(Context request, String name) {
    return requireNonNullElse(request.formParam(name), "")
        .lines()
        .map(SettingsForm::unquoted)
        .toList();
  }

  /** Advice shows a value in quotes, and they get copied with it. */
  private static String unquoted(String typed) {
    return typed.strip().replaceFirst("^(['\"])(.*)\\1$", "$2");
  }
}
