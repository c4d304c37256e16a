package dev.sitewalk.server.site;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.type.TypeReference;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * All that the browser can set of a site: no command, program, path or proxy. What is left out has
 * its default. It is stored as JSON under these names.
 *
 * @param sitemapUrl where the sitemap's files are served, if not from the site's own root
 * @param render null to use a browser only if the start page has scripts and no links
 * @param publish a destination, without its password
 * @param secrets in what has just been entered, one that is left out stays and an empty one goes
 */
public record SiteSettings(
    String url,
    @Nullable String every,
    @Nullable String cron,
    @Nullable String timezone,
    @Nullable String strategy,
    @Nullable Integer maxPages,
    @Nullable Integer maxDepth,
    @Nullable String delay,
    List<String> include,
    List<String> exclude,
    List<String> unlist,
    List<String> keep,
    List<String> stripParams,
    List<String> keepParams,
    List<String> checks,
    boolean followNofollow,
    boolean noTrapDetection,
    boolean images,
    boolean serveSitemap,
    @Nullable String sitemapUrl,
    @Nullable String user,
    @Nullable String render,
    boolean staging,
    boolean ignoreRobots,
    @Nullable String publicUrl,
    List<String> seedUrls,
    boolean noSiteSitemap,
    boolean hreflang,
    @Nullable String publish,
    @Nullable String sshFingerprint,
    @Nullable String s3Endpoint,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<Secret, String> secrets) {
  private static final int MAX_ITEMS = 100;

  public SiteSettings {
    url = requireNonNullElse(url, "").strip();
    include = tidy(include, Setting.INCLUDE);
    exclude = tidy(exclude, Setting.EXCLUDE);
    unlist = tidy(unlist, Setting.UNLIST);
    keep = tidy(keep, Setting.KEEP);
    stripParams = tidy(stripParams, Setting.STRIP_PARAM);
    keepParams = tidy(keepParams, Setting.KEEP_PARAM);
    checks = tidy(checks, Setting.CHECK);
    seedUrls = tidy(seedUrls, Setting.SEED_URLS);
    publish = publish == null ? null : publish.strip();
    Map<Secret, String> given = new EnumMap<>(Secret.class);
    given.putAll(requireNonNullElse(secrets, Map.of()));
    given.values().removeIf(Objects::isNull);
    secrets = Collections.unmodifiableMap(given);
  }

  /** Takes values by their names in JSON. */
  public static SiteSettings of(Map<String, ? extends @Nullable Object> values) {
    try {
      return Json.MAPPER.convertValue(values, SiteSettings.class);
    } catch (IllegalArgumentException e) {
      throw ExceptionUtils.getRootCause(e) instanceof InvalidSettingException invalid ? invalid : e;
    }
  }

  /** Changes one value, by its name in JSON. */
  public SiteSettings with(String name, @Nullable Object value) {
    Map<String, @Nullable Object> values = Json.MAPPER.convertValue(this, new TypeReference<>() {});
    values.put(name, value);
    return of(values);
  }

  public SiteSettings withoutSecrets() {
    return secrets.isEmpty() ? this : with("secrets", null);
  }

  /** Adds the earlier secrets that were not entered anew, if they still go to the same place. */
  public SiteSettings withSecretsOf(SiteSettings earlier) {
    Map<Secret, String> merged = new EnumMap<>(Secret.class);
    merged.putAll(earlier.secrets);
    merged.keySet().removeIf(secret -> !secret.recipient(this).equals(secret.recipient(earlier)));
    merged.putAll(secrets);
    return with("secrets", merged);
  }

  SiteSettings withoutEmptySecrets() {
    Map<Secret, String> kept = new HashMap<>(secrets);
    kept.values().removeIf(String::isEmpty);
    return with("secrets", kept);
  }

  /** Leaves out the secrets. */
  @Override
  public String toString() {
    return url;
  }

  private static List<String> tidy(@Nullable List<String> items, Setting setting) {
    InvalidSettingException.require(
        items == null || items.size() <= MAX_ITEMS, setting, "takes 100 lines at most");
    return items == null
        ? List.of()
        : items.stream()
            .filter(item -> item != null && !item.isBlank())
            .map(String::strip)
            .toList();
  }
}
