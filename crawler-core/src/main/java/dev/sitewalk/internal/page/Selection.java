package dev.sitewalk.internal.page;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.Elements;

/** The owner's word on what a page's content is, as CSS selectors. */
public record Selection(List<String> content, List<String> ignored) {
  public static final Selection NONE = new Selection(List.of(), List.of());

  public boolean isEmpty() {
    return content.isEmpty() && ignored.isEmpty();
  }

  /** Returns a number, never 0, that differs for other selectors. */
  public int signature() {
    return isEmpty() ? 1 : (content + " " + ignored).hashCode() << 2 | 3;
  }

  /**
   * Returns whether {@link #narrow}'s result says that the selector at this place matched. Those
   * for content come first.
   */
  public static boolean hasMatched(int matched, int place) {
    return (matched & bit(place)) != 0;
  }

  /** Returns whether {@link #narrow}'s result says that the content was found. */
  boolean hasFoundContent(int matched) {
    return IntStream.range(0, content.size()).anyMatch(place -> hasMatched(matched, place));
  }

  /**
   * Leaves a document's body with the selected content alone, as its {@code main}. Where none is
   * found, only what is ignored goes. Returns a bit for each selector that matched.
   */
  int narrow(Document document) {
    List<Elements> found =
        Stream.concat(content.stream(), ignored.stream()).map(document::select).toList();
    int matched = 0;
    for (int place = 0; place < found.size(); place++) {
      matched |= found.get(place).isEmpty() ? 0 : bit(place);
    }
    found.subList(content.size(), found.size()).forEach(Elements::remove);
    if (hasFoundContent(matched)) {
      Element main = new Element("main");
      for (Elements elements : found.subList(0, content.size())) {
        for (Element element : elements) {
          // What was named is content, though it be a footer. It has no document once it is ignored
          // or taken.
          if (element.ownerDocument() != null) {
            main.appendElement("div")
                .appendChildren(
                    element.childNodeSize() == 0 ? List.of(element) : element.childNodes());
          }
        }
      }
      document.body().empty().appendChild(main);
    }
    return matched;
  }

  private static int bit(int place) {
    return 1 << Math.min(place, Integer.SIZE - 1);
  }
}
