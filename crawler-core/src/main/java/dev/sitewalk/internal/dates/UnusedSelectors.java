package dev.sitewalk.internal.dates;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.page.Selection;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Points out each selector for content that matches on no page. */
public final class UnusedSelectors {
  private UnusedSelectors() {}

  public static List<Message> of(Listing listing) {
    Selection selection = listing.rules().settings().selection();
    List<String> all =
        Stream.concat(selection.content().stream(), selection.ignored().stream()).toList();
    List<Message> notes = new ArrayList<>();
    for (int place = 0; place < all.size(); place++) {
      if (!hasMatched(listing, place)) {
        Setting setting =
            place < selection.content().size() ? Setting.CONTENT : Setting.IGNORE_CONTENT;
        notes.add(Message.of(Message.setting(setting, all.get(place)), " matches on no page."));
      }
    }
    return notes;
  }

  private static boolean hasMatched(Listing listing, int place) {
    Stream<Row> pages = listing.verdicts().ids(Mark.FETCHED).mapToObj(listing.store()::row);
    return pages
        .map(Row::content)
        .anyMatch(page -> page != null && Selection.hasMatched(page.parts().matched(), place));
  }
}
