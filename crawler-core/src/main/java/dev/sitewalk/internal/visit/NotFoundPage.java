package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.page.Block;
import dev.sitewalk.internal.page.Echo;
import dev.sitewalk.internal.page.Gist;
import dev.sitewalk.internal.page.Hashes;
import dev.sitewalk.internal.page.Headline;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.url.PageUrl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The page that a made-up address gets with a 200, as a pattern for others. */
public final class NotFoundPage {
  private static final Pattern TIME_OF_DAY =
      Pattern.compile("(?<![\\d:])\\d{1,2}:\\d\\d(?![\\d:])");

  private final List<Form> steady = new ArrayList<>();

  /**
   * Where links or images differ on every load, all of them are passed over; two loads may share
   * some by chance.
   */
  private final Set<Integer> shuffledSlots = new HashSet<>();

  private final Map<Integer, Integer> varyingTexts = new HashMap<>();

  /** One time of day may be the clock's. Several that stay on a second load are a timetable. */
  private final Set<String> timetable = new HashSet<>();

  private final ParsedPage answer;
  private final @Nullable RandomItem randomItem;
  private final boolean echoes;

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

  /** Takes two loads of one address, which may be the same load. */
  NotFoundPage(PageUrl url, ParsedPage first, ParsedPage second) {
    this.answer = first;
    Set<String> times = timesOf(first);
    if (times.size() > 1 && times.equals(timesOf(second))) {
      timetable.addAll(times);
    }
    Echo echo = new Echo(url);
    Set<Form> again =
        second.blocks().stream().map(block -> Form.of(block, echo)).collect(Collectors.toSet());
    for (Block block : first.blocks()) {
      if (!again.contains(Form.of(block, echo))) {
        if (block.address().isEmpty()) {
          varyingTexts.merge(block.slot(), 1, Integer::sum);
        } else {
          shuffledSlots.add(block.slot());
        }
      }
    }
    this.echoes =
        first.blocks().stream()
            .anyMatch(
                block ->
                    !echo.removeFrom(block.text()).equals(block.text().toLowerCase(Locale.ROOT)));
    RandomItem item = RandomItem.between(first, second);
    // A message's picture is an illustration.
    this.randomItem = item == RandomItem.PICTURE && isMessage() ? null : item;
    first.blocks().stream()
        .filter(block -> !isShuffled(block))
        .map(block -> Form.of(block, echo))
        .filter(again::contains)
        .forEach(steady::add);
    // With no text to go by, a page of scripts or frames would look the same.
    if (first.blocks().stream()
        .noneMatch(
            block ->
                block.kind() != Block.Kind.TITLE
                    && !block.text().isBlank()
                    && again.contains(Form.of(block, echo)))) {
      steady.clear();
    }
  }

  /**
   * Loads the address again until it shows another item, since two random picks may agree by
   * chance.
   */
  static NotFoundPage learn(PageUrl url, ParsedPage first, Checks checks)
      throws InterruptedException {
    NotFoundPage page = new NotFoundPage(url, first, first);
    for (int load = 0; load < Permalinks.RELOADS && !page.isRandomItem(); load++) {
      Visit again = checks.reload(0, url);
      if (again != null && again.page() != null && !again.page().blocks().equals(first.blocks())) {
        page = new NotFoundPage(url, first, again.page());
      }
    }
    return page;
  }

  boolean matches(PageUrl url, ParsedPage page) {
    boolean sameBytes = page.facts().fingerprint().bytes() == answer.facts().fingerprint().bytes();
    if (sameBytes || steady.isEmpty()) {
      return sameBytes;
    }
    Echo echo = new Echo(url);
    Map<Integer, Integer> spare = new HashMap<>(varyingTexts);
    int found = 0;
    for (Block block : page.blocks()) {
      if (isShuffled(block)) {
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
    return echoes
        || Echo.words(answer.facts().title() + " " + answer.facts().synopsis().heading())
            .contains("404");
  }

  /** Returns whether it differs so much on every load that it may be any real item. */
  boolean isRandomItem() {
    return randomItem != null;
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

  /** A suggestion's price or date goes with its link. */
  private boolean isShuffled(Block block) {
    return shuffledSlots.contains(block.slot())
        && (!block.address().isEmpty() || varyingTexts.containsKey(block.slot()));
  }
}
