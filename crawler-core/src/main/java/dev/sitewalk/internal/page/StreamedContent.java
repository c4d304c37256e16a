package dev.sitewalk.internal.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;

/**
 * Puts the parts of a page that a React server streams where its script would. The page has {@code
 * <template id="B:1">} and a placeholder, and the content follows in {@code <div hidden id="S:1">}.
 * A {@code P:1} is the same with no placeholder.
 */
final class StreamedContent {
  private StreamedContent() {}

  static boolean isPart(Element element) {
    return element.attributesSize() > 0
        && element.attributes().hasKey("hidden")
        && holder(element).id().contains("S:");
  }

  /** Returns whether a comment begins a part that is streamed, or that was ready in time. */
  static boolean isBoundary(Comment comment) {
    return comment.getData().equals("$?") || comment.getData().equals("$");
  }

  static void moveIntoPlace(Document document) {
    List<Element> parts = new ArrayList<>();
    for (Node node = document.body().firstChild(); node != null; node = node.nextSibling()) {
      if (node instanceof Element child && isPart(child)) {
        parts.add(child);
      }
    }
    if (parts.isEmpty()) {
      return;
    }
    Map<String, Element> places = new HashMap<>();
    document.getElementsByTag("template").forEach(place -> places.put(place.id(), place));
    for (Element part : parts) {
      String id = holder(part).id();
      Element boundary = places.remove(id.replace("S:", "B:"));
      Element place = boundary != null ? boundary : places.remove(id.replace("S:", "P:"));
      Element parent = place == null ? null : place.parent();
      if (place != null && parent != null && !place.parents().contains(part)) {
        if (boundary != null) {
          removePlaceholder(boundary);
        }
        parent.insertChildren(place.siblingIndex(), List.copyOf(holder(part).childNodes()));
        place.remove();
        part.remove();
      }
    }
  }

  /** A table's rows come in a hidden table, whose first child has the id. */
  private static Element holder(Element part) {
    Element child = part.firstElementChild();
    return part.nameIs("table") && part.id().isEmpty() && child != null ? child : part;
  }

  /** It ends at the comment that closes its boundary, and may hold other boundaries. */
  private static void removePlaceholder(Element boundary) {
    int open = 1;
    for (Node next = boundary.nextSibling(); next != null; next = boundary.nextSibling()) {
      String mark = next instanceof Comment comment ? comment.getData() : "";
      open += mark.equals("/$") ? -1 : mark.startsWith("$") ? 1 : 0;
      if (open == 0) {
        return;
      }
      next.remove();
    }
  }
}
