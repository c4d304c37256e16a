package dev.sitewalk.server.web;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.options.Check;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Strategy;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.round.Schedule;
import dev.sitewalk.server.site.Secret;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteSettings;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import io.javalin.http.Context;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A site's settings as the fields of a form, and back. A field has its setting's name in JSON. */
final class SettingsForm {
  private static final List<String> TEXTS =
      List.of("url", "strategy", "delay", "user", "render", "publicUrl", "publish", "sitemapUrl");
  private static final List<String> LISTS =
      List.of("include", "exclude", "unlist", "keep", "stripParams", "keepParams", "seedUrls");
  private static final List<String> TICKS =
      List.of(
          "followNofollow",
          "noTrapDetection",
          "images",
          "hreflang",
          "serveSitemap",
          "staging",
          "ignoreRobots",
          "noSiteSitemap");
  private static final String INTERVAL = "interval";
  private static final String CRON = "cron";

  private SettingsForm() {}

  /** Returns what was entered, with those of the earlier secrets that still apply. */
  static SiteSettings read(Context request, SiteSettings before) {
    Map<String, @Nullable Object> values = schedule(request);
    TEXTS.forEach(name -> values.put(name, text(request, name)));
    LISTS.forEach(
        name ->
            values.put(
                name,
                requireNonNullElse(request.formParam(name), "")
                    .lines()
                    .map(SettingsForm::unquoted)
                    .toList()));
    TICKS.forEach(name -> values.put(name, request.formParam(name) != null));
    values.putIfAbsent("url", before.url());
    values.put("maxPages", number(request, "maxPages", Setting.MAX_PAGES));
    values.put("maxDepth", number(request, "maxDepth", Setting.MAX_DEPTH));
    values.put("checks", request.formParams("checks"));
    String protocol = requireNonNullElse(text(request, "publish"), "").toLowerCase(Locale.ROOT);
    values.put(
        "sshFingerprint", protocol.startsWith("sftp:") ? text(request, "sshFingerprint") : null);
    values.put("s3Endpoint", protocol.startsWith("s3:") ? text(request, "s3Endpoint") : null);
    Map<Secret, String> secrets = new EnumMap<>(Secret.class);
    for (Secret secret : Secret.values()) {
      String typed = requireNonNullElse(request.formParam(secret.toString()), "");
      if (!typed.isEmpty() || request.formParams("forget").contains(secret.toString())) {
        secrets.put(secret, typed);
      }
    }
    values.put("secrets", secrets);
    return SiteSettings.of(values).withSecretsOf(before);
  }

  /** Reads only the schedule's fields, of which those that the choice hides do not count. */
  static Map<String, @Nullable Object> schedule(Context request) {
    String repeat = requireNonNullElse(text(request, "repeat"), INTERVAL);
    Map<String, @Nullable Object> values = new HashMap<>();
    if (repeat.equals(INTERVAL)) {
      values.put("every", text(request, "every"));
    } else {
      values.put(
          "cron",
          repeat.equals(CRON)
              ? requireNonNullElse(text(request, "cron"), "")
              : ClockTime.toCron(repeat, text(request, "time")));
      values.put("timezone", text(request, "timezone"));
    }
    return values;
  }

  /** Shows what the form has fields for, and so nothing that is secret. */
  static Map<String, @Nullable Object> of(Site site) {
    CrawlOptions options = site.job().options();
    SiteSettings typed = site.settings();
    Map<String, @Nullable Object> fields = scheduleOf(site);
    Duration delay = options.http().delay();
    fields.put("url", typed == null ? options.start() : typed.url());
    fields.put("maxPages", options.maxPages() == CrawlOptions.UNLIMITED ? "" : options.maxPages());
    fields.put("maxDepth", options.maxDepth() == CrawlOptions.UNLIMITED ? "" : options.maxDepth());
    fields.put(
        "delay", typed != null ? typed.delay() : delay.isZero() ? "" : Words.duration(delay));
    Map.of(
            "include",
            options.include(),
            "exclude",
            options.exclude(),
            "unlist",
            options.unlist(),
            "keep",
            options.keep(),
            "stripParams",
            options.stripParams(),
            "keepParams",
            options.keepParams(),
            "seedUrls",
            options.seedUrls())
        .forEach((name, lines) -> fields.put(name, String.join("\n", lines)));
    fields.putAll(
        Map.of(
            "images",
            options.extensions().has(Extension.IMAGES),
            "hreflang",
            options.extensions().has(Extension.HREFLANG),
            "serveSitemap",
            site.servesSitemap(),
            "followNofollow",
            options.followNofollow(),
            "noTrapDetection",
            !options.detectTraps(),
            "staging",
            options.staging(),
            "ignoreRobots",
            options.ignoreRobots(),
            "noSiteSitemap",
            !options.siteSitemap()));
    fields.put("publicUrl", typed == null ? options.publicUrl() : typed.publicUrl());
    if (typed != null) {
      fields.put("user", typed.user());
      fields.put("publish", typed.publish());
      fields.put("sshFingerprint", typed.sshFingerprint());
      fields.put("s3Endpoint", typed.s3Endpoint());
      fields.put("sitemapUrl", isServedHere(site) ? null : typed.sitemapUrl());
    }
    for (Secret secret : Secret.values()) {
      fields.put(
          secret.toString(),
          Map.of("name", secret, "set", typed != null && typed.secrets().containsKey(secret)));
    }
    fields.put(
        "strategies",
        choices(
            Stream.of(Strategy.values()).map(each -> Map.entry(each.toString(), each.toString())),
            options.strategy().toString()::equals));
    String render =
        options.render() != null
            ? options.renderAuto() ? "auto" : "always"
            : options.renderIfNeeded() == null ? "never" : "";
    fields.put(
        "renders",
        choices(
            Stream.of(
                Map.entry("", "if the start page has no links"),
                Map.entry("auto", "where it helps"),
                Map.entry("always", "always"),
                Map.entry("never", "never")),
            render::equals));
    fields.put(
        "checks",
        choices(
            Stream.of(Check.values()).map(each -> Map.entry(each.toString(), words(each))),
            name -> options.checks().stream().anyMatch(check -> check.toString().equals(name))));
    return fields;
  }

  /** Returns whether its sitemap's address is the one that this server gave it. */
  static boolean isServedHere(Site site) {
    SiteSettings settings = site.settings();
    return settings != null
        && settings.serveSitemap()
        && String.valueOf(settings.sitemapUrl()).endsWith(Downloads.PUBLIC + site.id() + "/");
  }

  private static Map<String, @Nullable Object> scheduleOf(Site site) {
    Map<String, @Nullable Object> fields = new HashMap<>(Map.of("every", "1d", "time", "03:00"));
    Optional<ClockTime> clockTime = ClockTime.of(site.schedule());
    clockTime.ifPresent(at -> fields.put("time", at.time()));
    if (site.schedule() instanceof Schedule.Cron cron) {
      fields.putAll(Map.of("cron", cron.expression(), "timezone", ClockTime.nameOf(cron.zone())));
    } else {
      fields.put(
          "every",
          site.settings() == null
              ? Words.duration(((Schedule.Every) site.schedule()).interval())
              : requireNonNullElse(site.settings().every(), "1d"));
    }
    String repeat =
        clockTime
            .map(ClockTime::dayField)
            .orElse(site.schedule() instanceof Schedule.Cron ? CRON : INTERVAL);
    fields.put(
        "repeats",
        choices(
            Stream.concat(
                ClockTime.days().entrySet().stream(),
                Stream.of(
                    Map.entry(INTERVAL, "at an interval"),
                    Map.entry(CRON, "by a cron expression"))),
            repeat::equals));
    return fields;
  }

  private static List<Map<String, Object>> choices(
      Stream<Map.Entry<String, String>> words, Predicate<String> chosen) {
    return words
        .map(
            each ->
                Map.<String, Object>of(
                    "name",
                    each.getKey(),
                    "words",
                    each.getValue(),
                    "chosen",
                    chosen.test(each.getKey())))
        .toList();
  }

  private static String words(Check check) {
    return switch (check) {
      case EXTERNAL -> "Links to other sites";
      case IMAGES -> "Images";
      case ANCHORS -> "Links to a part of a page";
    };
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

  /** Advice shows a value in quotes, and they get copied with it. */
  private static String unquoted(String typed) {
    return typed.strip().replaceFirst("^(['\"])(.*)\\1$", "$2");
  }
}
