package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.page.Selection;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Points out each selector for content that matches on no page. */
public final class UnusedSelectors {
  private UnusedSelectors() {}

  public static List<Message> of(Listing listing) {
    Selection selection = listing.rules().settings().selection();
    List<String> all =
        Stream.concat(selection.content().stream(), selection.ignored().stream()).toList();
    return IntStream.range(0, all.size())
        .filter(
            place ->
                listing
                    .verdicts()
                    .ids(Mark.FETCHED)
                    .mapToObj(id -> listing.store().row(id).content())
                    .noneMatch(
                        content ->
                            content != null
                                && Selection.hasMatched(content.parts().matched(), place)))
        .mapToObj(
            place ->
                Message.of(
                    Message.setting(
                        place < selection.content().size()
                            ? Setting.CONTENT
                            : Setting.IGNORE_CONTENT,
                        all.get(place)),
                    " matches on no page."))
        .toList();
  }
}
