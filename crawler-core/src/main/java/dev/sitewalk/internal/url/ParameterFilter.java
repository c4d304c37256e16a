package dev.sitewalk.internal.url;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Drops parameters that name a visit or a campaign rather than a page. */
public final class ParameterFilter {
  /** {@code sid} and {@code ref} are missing on purpose: on some sites they choose the content. */
  private static final List<String> DEFAULTS =
      List.of(
          "utm_*",
          "mtm_*",
          "pk_campaign",
          "pk_kwd",
          "gclid",
          "gclsrc",
          "gbraid",
          "wbraid",
          "dclid",
          "gad_source",
          "srsltid",
          "fbclid",
          "msclkid",
          "yclid",
          "twclid",
          "ttclid",
          "igshid",
          "mc_cid",
          "mc_eid",
          "_ga",
          "_gl",
          "_hsenc",
          "_hsmi",
          "mkt_tok",
          "jsessionid",
          "phpsessid",
          "aspsessionid*",
          "cfid",
          "cftoken",
          "oscsid",
          "zenid");

  private static final Pattern PATH_PARAMETER = Pattern.compile(";([^;/=]+)=[^;/]*");

  /** A semicolon with no {@code name=} after it is part of a value: ?utm_term=tea;green. */
  private static final Pattern SEPARATING_SEMICOLON = Pattern.compile(";(?=[^;=]++=)");

  private final Set<String> names = new HashSet<>();
  private final List<String> prefixes = new ArrayList<>();
  private final boolean dropsAll;
  private final Set<String> kept;

  /** Drops the defaults and these names. A final {@code *} matches any ending. */
  public ParameterFilter(List<String> more) {
    this(more, List.of());
  }

  /** The same, but for the names that the user says make a page. */
  public ParameterFilter(List<String> more, List<String> keep) {
    kept =
        keep.stream()
            .map(name -> Escapes.normalise(name).toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    dropsAll = more.contains("*");
    for (String typed : Stream.concat(DEFAULTS.stream(), more.stream()).toList()) {
      String name = Escapes.normalise(typed).toLowerCase(Locale.ROOT);
      if (!name.endsWith("*")) {
        names.add(name);
      } else if (name.length() > 1) {
        prefixes.add(name.substring(0, name.length() - 1));
      }
    }
  }

  /** Returns the name in a {@code name=value} pair. */
  public static String nameOf(String pair) {
    int equals = pair.indexOf('=');
    return equals < 0 ? pair : pair.substring(0, equals);
  }

  public PageUrl apply(PageUrl url) {
    String text = url.toString();
    if (text.indexOf('?') < 0 && text.indexOf(';') < 0) {
      return url;
    }
    String path =
        PATH_PARAMETER.matcher(url.path()).replaceAll(found -> drops(found.group(1)) ? "" : "$0");
    List<String> rest = url.parameters().stream().flatMap(pairs -> strip(pairs).stream()).toList();
    String stripped = url.origin() + path + (rest.isEmpty() ? "" : "?" + String.join("&", rest));
    return stripped.equals(text) ? url : requireNonNull(PageUrl.parse(stripped));
  }

  /** Returns what is left of one pair, or of several with semicolons between them. */
  private Optional<String> strip(String pairs) {
    if (pairs.indexOf(';') < 0) {
      return Optional.of(pairs).filter(this::stays);
    }
    List<String> left =
        Stream.of(SEPARATING_SEMICOLON.split(pairs, -1)).filter(this::stays).toList();
    return left.isEmpty() ? Optional.empty() : Optional.of(String.join(";", left));
  }

  /** Returns whether the user says that a parameter makes a page. */
  public boolean keeps(String name) {
    return !kept.isEmpty() && kept.contains(name.toLowerCase(Locale.ROOT));
  }

  /** Returns whether a URL has such a parameter, be it behind a semicolon as in ?topic=1;tab=2. */
  public boolean keepsAnyOf(PageUrl url) {
    return !kept.isEmpty()
        && url.parametersAtAnySeparator().stream().anyMatch(pair -> keeps(nameOf(pair)));
  }

  /** Returns the value in a {@code name=value} pair. */
  public static String valueOf(String pair) {
    return pair.substring(Math.min(pair.length(), nameOf(pair).length() + 1));
  }

  private boolean stays(String pair) {
    return keeps(nameOf(pair)) || !(dropsAll || drops(nameOf(pair)));
  }

  private boolean drops(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return !kept.contains(lower)
        && (names.contains(lower) || prefixes.stream().anyMatch(lower::startsWith));
  }
}
