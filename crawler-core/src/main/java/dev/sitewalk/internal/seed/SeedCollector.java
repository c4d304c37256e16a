package dev.sitewalk.internal.seed;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes in one seed file's URLs, and keeps count of the lines that could not be used. */
final class SeedCollector {
  private static final int EXAMPLES = 3;
  private static final Pattern STARTS_WITH_HOST =
      Pattern.compile(
          "(?i)([a-z\\d-]++\\.)++[a-z\\d]{1,24}(:\\d++)?(/.*)?|localhost(:\\d++)?(/.*)?");
  private static final Pattern FILE_NAME =
      Pattern.compile("(?i)\\S+\\.(x?html?|php|aspx?|jsp|pdf|docx?)([?#].*)?");

  private final String name;
  private final Site site;
  private final Consumer<PageUrl> seeds;
  private final List<Message> examples = new ArrayList<>();
  private long usable;
  private long unusable;

  SeedCollector(String name, Site site, Consumer<PageUrl> seeds) {
    this.name = name;
    this.site = site;
    this.seeds = seeds;
  }

  /** Returns whether text is beyond doubt a URL or a path, as a date such as 1/2/2024 is not. */
  boolean isAddress(String text) {
    return isLink(text) || SameSite.startsWithName(site.publicRoot(), text);
  }

  /** Returns whether text is a whole URL or a path, as a search for the site's name is not. */
  boolean isLink(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return lower.startsWith("/") || lower.startsWith("http://") || lower.startsWith("https://");
  }

  /** Takes a URL, a URL without its scheme, or a path. {@code line} is 0 if it is not known. */
  void offer(String text, long line) {
    PageUrl url = text.indexOf('\uFFFD') >= 0 ? null : resolve(text);
    if (url == null) {
      reject(
          line,
          text,
          text.indexOf('\uFFFD') >= 0 ? "not UTF-8; save the file as UTF-8" : "no URL or path");
    } else if (!site.covers(url)) {
      reject(line, url.toString(), "not under " + site.publicRoot());
    } else {
      usable++;
      seeds.accept(url);
    }
  }

  /** Counts a line that was understood, whether or not it gives a seed. */
  void understood() {
    usable++;
  }

  /** {@code text} is empty where the line may hold something private. */
  void reject(long line, String text, Object... why) {
    if (unusable++ < EXAMPLES) {
      String shown =
          text.isEmpty() ? "" : "'" + Words.cut(text.replaceFirst("//[^/]*@", "//"), 80) + "' ";
      examples.add(
          Message.of(line > 0 ? "line " + line + " " : "", shown, "(", Message.of(why), ")"));
    }
  }

  /** Returns a warning if some lines were unusable, or throws if all were. */
  Optional<Message> finish(String unit) {
    Message first =
        Message.of(
            examples.isEmpty() ? "" : ": ",
            Message.join(", ", examples),
            unusable > EXAMPLES ? ", …" : "");
    if (usable == 0) {
      throw new CrawlException(
          CrawlException.Kind.SEEDS, name, " has no usable ", unit, first, ".");
    }
    return unusable == 0
        ? Optional.empty()
        : Optional.of(
            Message.of(
                name, " has ", Words.count(unusable, unit), " that could not be used", first, "."));
  }

  private @Nullable PageUrl resolve(String text) {
    boolean absolute = text.startsWith("/") || text.matches("(?is)https?://.*");
    boolean host =
        !absolute
            && STARTS_WITH_HOST.matcher(text).matches()
            && (text.contains("/") || !FILE_NAME.matcher(text).matches());
    boolean relative =
        FILE_NAME.matcher(text).matches()
            || (text.matches("[^\\s:;,\"?]++(\\?\\S*)?") && text.contains("/"));
    PageUrl url =
        absolute || host || relative ? site.publicRoot().resolve(host ? "//" + text : text) : null;
    return url == null ? null : site.adopt(url);
  }
}
