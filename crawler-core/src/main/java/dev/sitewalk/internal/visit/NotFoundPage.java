package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.page.Block;
import dev.sitewalk.internal.page.Echo;
import dev.sitewalk.internal.page.Gist;
import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.Headline;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.url.PageUrl;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The page that a made-up address gets with a 200, as a pattern for others. */
public final class NotFoundPage {
  private static final Pattern TIME_OF_DAY =
      Pattern.compile("(?<![\\d:])\\d{1,2}:\\d\\d(?![\\d:])");

  private final List<Form> steady = new ArrayList<>();

  private final Variation variation;

  /** All the slots of both answers. */
  private final Set<Integer> slots = new HashSet<>();

  /** One time of day may be the clock's. Several that stay on a second load are a timetable. */
  private final Set<String> timetable = new HashSet<>();

  private final ParsedPage answer;
  private final @Nullable RandomItem randomItem;
  private final boolean echoes;

  /** Set if a match must have this very one, since little else is left to compare. */
  private final @Nullable String headline;

  /**
   * A block with and without an echo of its page's address. One that has no echo may still hold a
   * word of the address by chance.
   */
  private record Form(long written, long withoutEcho) {
    static Form of(Block block, Echo echo) {
      String address = block.address().replaceFirst("[?#].*", "");
      long kind = block.kind().name().hashCode();
      return new Form(
          Hashes.mix(Hashes.mix(kind, Gist.strict(block.text())), Hashes.of(address)),
          Hashes.mix(
              Hashes.mix(kind, Gist.strict(echo.removeFrom(block.text()))),
              Hashes.of(echo.removeFrom(address))));
    }

    boolean matches(Form other) {
      return written == other.written || withoutEcho == other.withoutEcho;
    }
  }

  /** Takes one load for all that the address ever gets. */
  NotFoundPage(PageUrl url, ParsedPage only) {
    this(url, only, url, only);
  }

  private NotFoundPage(PageUrl url, ParsedPage first, PageUrl secondUrl, ParsedPage second) {
    this.answer = first;
    Set<String> times = timesOf(first);
    if (times.size() > 1 && times.equals(timesOf(second))) {
      timetable.addAll(times);
    }
    Echo echo = new Echo(url);
    Set<Block> staying = blocksThatStay(first, echo, second, new Echo(secondUrl));
    this.variation = new Variation(first.blocks(), staying::contains);
    Stream.concat(first.blocks().stream(), second.blocks().stream())
        .forEach(block -> slots.add(block.slot()));
    this.echoes =
        first.blocks().stream()
            .anyMatch(
                block ->
                    !echo.removeFrom(block.text()).equals(block.text().toLowerCase(Locale.ROOT)));
    boolean oneAddress = url.equals(secondUrl);
    this.headline =
        oneAddress || Headline.says404(first.facts()) ? null : Headline.of(first.facts());
    RandomItem item = oneAddress ? RandomItem.between(first, second) : null;
    this.randomItem = item != null && item.mayAdornAMessage() && isMessage() ? null : item;
    // With no text to go by, a page of scripts or frames would look the same.
    if (staying.stream()
        .anyMatch(block -> block.kind() != Block.Kind.TITLE && !block.text().isBlank())) {
      first.blocks().stream()
          .filter(block -> staying.contains(block) && !isSuggestion(block))
          .forEach(block -> steady.add(Form.of(block, echo)));
    }
  }

  /** Returns the blocks of the first page whose form {@link Form#matches} one of the second's. */
  private static Set<Block> blocksThatStay(
      ParsedPage first, Echo echo, ParsedPage second, Echo secondEcho) {
    List<Form> again = second.blocks().stream().map(block -> Form.of(block, secondEcho)).toList();
    Set<Long> written = again.stream().map(Form::written).collect(Collectors.toSet());
    Set<Long> withoutEcho = again.stream().map(Form::withoutEcho).collect(Collectors.toSet());
    return first.blocks().stream()
        .filter(
            block -> {
              Form form = Form.of(block, echo);
              return written.contains(form.written()) || withoutEcho.contains(form.withoutEcho());
            })
        .collect(Collectors.toSet());
  }

  /**
   * Loads the address again until it shows another text or picture, since two random picks may
   * agree by chance.
   */
  static NotFoundPage learn(PageUrl url, ParsedPage first, Checks checks)
      throws InterruptedException {
    NotFoundPage page = new NotFoundPage(url, first);
    for (int load = 0;
        load < RandomPicks.RELOADS
            && (page.randomItem == null || page.randomItem == RandomItem.LINKS);
        load++) {
      Visit again = checks.reload(0, url);
      if (again != null && again.page() != null && !again.page().blocks().equals(first.blocks())) {
        page = new NotFoundPage(url, first, url, again.page());
      }
    }
    return page.hasPicks() ? page : page.acrossAddresses(url, checks);
  }

  /**
   * A cache keeps one pick of suggestions for each address, and a search finds its own. So does a
   * shop's category, but that has no message beside its heading, or a heading of its own.
   */
  private NotFoundPage acrossAddresses(PageUrl url, Checks checks) throws InterruptedException {
    PageUrl otherUrl = url.resolve(url.path().replaceFirst("/?$", "-too$0"));
    Visit visit = otherUrl == null ? null : checks.load(0, otherUrl);
    if (visit == null || visit.page() == null) {
      return this;
    }
    NotFoundPage wider = new NotFoundPage(url, answer, visit.before().url(), visit.page());
    long texts =
        answer.blocks().stream()
            .filter(block -> block.kind() == Block.Kind.TEXT && !wider.isSuggestion(block))
            .count();
    return (texts > 1 || Headline.says404(answer.facts()))
            && wider.matches(visit.before().url(), visit.page())
            && wider.variation.addsOnlySuggestionsTo(variation, answer.blocks())
        ? wider
        : this;
  }

  Likeness likenessOf(PageUrl url, ParsedPage page) {
    if (matches(url, page)) {
      return Likeness.FULL;
    }
    return randomItem == RandomItem.PAGE
            && page.blocks().stream().allMatch(block -> slots.contains(block.slot()))
            && !Headline.names(page, url)
        ? Likeness.MARKUP
        : Likeness.NONE;
  }

  boolean matches(PageUrl url, ParsedPage page) {
    boolean sameBytes = page.facts().fingerprint().bytes() == answer.facts().fingerprint().bytes();
    if (sameBytes || steady.isEmpty()) {
      return sameBytes;
    }
    if (headline != null && !headline.equals(Headline.of(page.facts()))) {
      return false;
    }
    Echo echo = new Echo(url);
    Map<Integer, Integer> spare = variation.texts();
    int found = 0;
    for (Block block : page.blocks()) {
      if (isSuggestion(block)) {
        continue;
      }
      if (found < steady.size() && steady.get(found).matches(Form.of(block, echo))) {
        found++;
      } else if (!block.address().isEmpty() || spare.merge(block.slot(), -1, Integer::sum) < 0) {
        return false;
      }
    }
    return found == steady.size()
        && (timetable.isEmpty()
            || timesOf(page).stream().filter(time -> !timetable.contains(time)).count() < 2);
  }

  /**
   * A site may answer any address with one of its real pages. Returns whether that page belongs at
   * this one, by its canonical or because it bears its name.
   */
  boolean belongsAt(PageUrl url) {
    return answer.links().stream()
            .anyMatch(link -> link.kind().isCanonical() && link.target().equals(url))
        || Headline.names(answer, url);
  }

  /**
   * Returns whether it is surely no real page, since it repeats the made-up address or says 404.
   */
  boolean isMessage() {
    return echoes || Headline.says404(answer.facts());
  }

  /** Returns whether its item or its suggestions are picked anew, so that one load is too few. */
  boolean hasPicks() {
    return randomItem != null || answer.blocks().stream().anyMatch(this::isSuggestion);
  }

  /** Returns whether it differs so much on every load that it may be any real item. */
  boolean isRandomItem() {
    return randomItem != null;
  }

  /** Returns whether a page has the item that was stored for it. */
  boolean keepsItem(PageFacts stored, ParsedPage page) {
    return randomItem == RandomItem.PAGE
        ? Objects.equals(stored.title(), page.facts().title())
        : stored.fingerprint().text() == page.facts().fingerprint().text();
  }

  /** Returns whether two loads differ as this page's do. */
  boolean showAnotherItem(ParsedPage one, ParsedPage other) {
    return randomItem != null && randomItem.differs(one, other);
  }

  /**
   * Returns whether it has a picture where a short working page has another. Then it is one of
   * their kind, such as a gallery's first. Beside long pages, its picture is a banner or a
   * suggestion.
   */
  boolean hasPictureLike(ParsedPage working) {
    List<Block> mine = imagesOf(answer);
    return working.facts().fingerprint().own().brief()
        && imagesOf(working).stream()
            .anyMatch(
                other ->
                    !mine.contains(other)
                        && mine.stream().anyMatch(own -> own.slot() == other.slot()));
  }

  private static List<Block> imagesOf(ParsedPage page) {
    return page.blocks().stream().filter(block -> block.kind() == Block.Kind.IMAGE).toList();
  }

  private static Set<String> timesOf(ParsedPage page) {
    return page.blocks().stream()
        .flatMap(block -> TIME_OF_DAY.matcher(block.text()).results())
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  boolean isSuggestion(Block block) {
    return variation.isSuggestion(block);
  }
}
