package dev.sitewalk.internal.page;

import dev.sitewalk.sitemap.W3cDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The ways in which a page says when it was changed. */
final class StatedDates {
  private static final int MAX_MARKED = 2;

  /** Several different ones belong to the items of a list. */
  private final Set<String> microdata = new HashSet<>();

  private final Set<String> updated = new HashSet<>();

  /** Takes note of an element, and returns whether it is such a statement. */
  boolean read(Element element, String tag) {
    boolean property = element.attributes().get("itemprop").contains("dateModified");
    if (!property
        && !(tag.equals("time")
            && (element.hasClass("updated") || element.hasClass("dt-updated")))) {
      return false;
    }
    Set<String> found = property ? microdata : updated;
    if (found.size() < MAX_MARKED && !belongsToOther(element)) {
      found.add(
          element.hasAttr("datetime")
              ? element.attr("datetime")
              : element.hasAttr("content") ? element.attr("content") : element.text());
    }
    return true;
  }

  /** Returns the dates, the preferred statement first. */
  List<W3cDate> finish(Metadata metadata) {
    List<W3cDate> dates = new ArrayList<>();
    for (W3cDate date :
        Arrays.asList(
            Dates.parse(metadata.property("article:modified_time")),
            metadata.structuredData.dateModified(),
            Dates.parse(metadata.property("og:updated_time")),
            sole(microdata),
            Dates.parse(metadata.property("dcterms.modified")),
            sole(updated))) {
      if (date != null) {
        dates.add(date);
      }
    }
    return dates;
  }

  private static @Nullable W3cDate sole(Set<String> found) {
    return found.size() == 1 ? Dates.parse(found.iterator().next()) : null;
  }

  private static boolean belongsToOther(Element element) {
    return element.parents().stream()
        .anyMatch(
            parent ->
                parent.nameIs("aside")
                    || parent.nameIs("nav")
                    || parent.hasClass("comment")
                    || parent.attr("itemtype").endsWith("Comment")
                    || parent.attr("itemtype").endsWith("Review"));
  }
}
