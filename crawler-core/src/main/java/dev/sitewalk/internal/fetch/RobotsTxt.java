package dev.sitewalk.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import crawlercommons.robots.SimpleRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.UrlGlob;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One origin's robots.txt, as one crawler reads it. */
public final class RobotsTxt {
  private static final Pattern DISALLOW =
      Pattern.compile("(?i)\\W*+disallow\\s*+:\\s*+([^#]*[^#\\s]).*");

  private final PageUrl address;
  private final String text;
  private final SimpleRobotRules rules;

  /** By RFC 9309 the longest match decides, and of two as long the one that allows. */
  private final List<Rule> byPrecedence;

  /** For each Disallow rule's path, a message that quotes its line. */
  private final Map<String, String> quotes;

  private record Rule(String text, UrlGlob pattern, boolean allows) {}

  private RobotsTxt(PageUrl address, String text, String productToken) {
    this.address = address;
    this.text = text;
    this.quotes = quotesOf(text.lines().toList(), productToken);
    this.rules = rulesOf(text, productToken);
    this.byPrecedence =
        rules.getRobotRules().stream()
            .filter(rule -> !rule.getPrefix().isEmpty())
            .map(
                rule ->
                    new Rule(
                        rule.getPrefix(),
                        UrlGlob.of(rule.getPrefix().replaceAll("\\$(?!$)", "%24")),
                        rule.isAllow()))
            .sorted(
                Comparator.comparingInt((Rule rule) -> -rule.text().length())
                    .thenComparing(rule -> !rule.allows()))
            .toList();
  }

  /** Reads the rules for sitewalk. Empty text allows everything. */
  public static RobotsTxt parse(PageUrl anyPage, String text) {
    return new RobotsTxt(addressFor(anyPage), text, "sitewalk");
  }

  /**
   * Returns a file's text without its rules that bar the whole site. The lines keep their numbers.
   */
  static String withoutBlanketBan(String text) {
    return text.replaceAll("(?im)^(\\h*+disallow\\h*+:)\\h*+/\\*?(?=\\h*+(#|$))", "$1");
  }

  static PageUrl addressFor(PageUrl page) {
    return PageUrl.ofNormalised(page.origin() + "/robots.txt");
  }

  /** Returns the same file as Google reads it. */
  public RobotsTxt forGooglebot() {
    return new RobotsTxt(address, text, "googlebot");
  }

  public String text() {
    return text;
  }

  boolean governs(PageUrl url) {
    return address.origin().equals(url.origin());
  }

  boolean hasRules() {
    return !rules.getRobotRules().isEmpty() || !crawlDelay().isZero();
  }

  boolean isWebPage() {
    return !hasRules() && text.stripLeading().startsWith("<");
  }

  public boolean allows(PageUrl url) {
    Rule rule = ruleFor(url);
    return rule == null || rule.allows();
  }

  public Duration crawlDelay() {
    return Duration.ofMillis(Math.max(0, rules.getCrawlDelay()));
  }

  public List<String> sitemaps() {
    return rules.getSitemaps();
  }

  /** Names the line that bars a URL: of our group's rules that match, the longest. */
  public String ruleAgainst(PageUrl url) {
    Rule rule = ruleFor(url);
    String prefix = rule == null ? "" : rule.text();
    return quotes.getOrDefault(prefix, "robots.txt says Disallow: " + Words.cut(prefix, 200));
  }

  /** With the parser's default maximum, a long Crawl-delay would read as a ban on everything. */
  private SimpleRobotRules rulesOf(String text, String productToken) {
    return new SimpleRobotRulesParser(Long.MAX_VALUE, 0)
        .parseContent(
            address.toString(), text.getBytes(UTF_8), "text/plain", List.of(productToken));
  }

  /**
   * The parser keeps no line numbers. So it reads a copy in which each Disallow names its own line,
   * and that shows which lines are ours.
   */
  private Map<String, String> quotesOf(List<String> lines, String productToken) {
    String numbered =
        IntStream.range(0, lines.size())
            .mapToObj(
                at ->
                    DISALLOW.matcher(lines.get(at)).matches()
                        ? "Disallow: /" + at + "/line"
                        : lines.get(at))
            .collect(Collectors.joining("\n"));
    Set<String> ours =
        rulesOf(numbered, productToken).getRobotRules().stream()
            .map(SimpleRobotRules.RobotRule::getPrefix)
            .collect(Collectors.toSet());
    Map<String, String> quotes = new HashMap<>();
    for (int at = 0; at < lines.size(); at++) {
      Matcher line = DISALLOW.matcher(lines.get(at));
      if (ours.contains("/" + at + "/line") && line.matches()) {
        quotes.putIfAbsent(
            SimpleRobotRules.escapePath(line.group(1), null),
            "robots.txt line " + (at + 1) + " says Disallow: " + Words.cut(line.group(1), 200));
      }
    }
    return quotes;
  }

  /** A rule names a literal {@code *} or {@code $} by its escape. */
  private @Nullable Rule ruleFor(PageUrl url) {
    if (byPrecedence.isEmpty() || url.equals(address)) {
      return null;
    }
    String target = url.pathAndQuery().replace("*", "%2A").replace("$", "%24");
    return byPrecedence.stream()
        .filter(rule -> rule.pattern().matches(target))
        .findFirst()
        .orElse(null);
  }
}
