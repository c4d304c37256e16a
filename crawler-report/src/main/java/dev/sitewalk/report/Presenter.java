package dev.sitewalk.report;

import dev.sitewalk.RunResult;
import dev.sitewalk.result.Finding;
import dev.sitewalk.text.Addresses;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a run's addresses and messages are shown.
 *
 * @param names what each setting is called
 * @param hrefs gives the target of a link to one of the run's URLs
 * @param tidy takes out of a message what its reader has no use for
 * @param downloads gives the download of a {@link Tables#named} table
 */
public record Presenter(
    RunResult result,
    Function<Setting, String> names,
    UnaryOperator<String> hrefs,
    UnaryOperator<String> tidy,
    Function<String, Download> downloads) {
  /**
   * A link in a page. Every URL of a run is a normalised http or https one, so it is safe as one.
   */
  public record Shown(String href, String address, @Nullable String pageTitle) {}

  /** For a page that stands by itself: it links to the site, and carries its downloads. */
  public static Presenter standalone(RunResult result, Function<Setting, String> names) {
    return new Presenter(
        result,
        names,
        url -> url,
        text -> text,
        name ->
            Download.carried(
                Download.fileName(result.site(), name + ".csv"),
                new Tables(result, names).named(name).orElseThrow()));
  }

  public Shown link(String url) {
    return link(url, result.page(url).map(details -> details.page().title()).orElse(null));
  }

  public Shown link(String url, @Nullable String title) {
    return new Shown(
        hrefs.apply(url),
        address(url),
        title == null || title.isBlank() ? null : Words.cut(Words.harmless(title), 120));
  }

  /** Returns an address as people read it: that of one of the site's own pages is its path. */
  public String address(String url) {
    String origin = origin();
    return Addresses.readable(url.startsWith(origin + "/") ? url.substring(origin.length()) : url);
  }

  public String words(Message message) {
    return Addresses.readable(
        Words.harmless(tidy.apply(message.format(names)))
            .replaceAll("(?<![^\\s(])" + Pattern.quote(origin()) + "(?=/)", "")
            .replaceAll("`([^`]+)`", "“$1”"));
  }

  String origin() {
    return result.site().substring(0, result.site().indexOf('/', "https://".length()));
  }

  /** Returns the sentences of the findings that are about the whole site. */
  List<String> sentences(Stream<Finding.Kind> kinds) {
    return kinds
        .flatMap(kind -> result.findings(kind).stream())
        .map(finding -> words(finding.detail()))
        .toList();
  }

  /** Returns a count that a template shows only if it is above zero. */
  static @Nullable String more(long count) {
    return count > 0 ? Words.number(count) : null;
  }
}
