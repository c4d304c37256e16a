package dev.sitewalk.internal.page;

import java.io.IOException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.StreamParser;
import org.jsoup.select.NodeVisitor;

/**
 * Visits a document while it is still being parsed, and drops what has been visited. The whole tree
 * of a 15 MiB page can need more than a 256 MB heap.
 */
final class LargeDocument {
  private static final int ELEMENTS_PER_BATCH = 2_000;

  private final NodeVisitor visitor;

  /** The elements that have been begun and not ended. */
  private final Set<Node> entered = Collections.newSetFromMap(new IdentityHashMap<>());

  private LargeDocument(NodeVisitor visitor) {
    this.visitor = visitor;
  }

  static void visit(StreamParser parser, NodeVisitor visitor) throws IOException {
    LargeDocument document = new LargeDocument(visitor);
    int elements = 0;
    for (Iterator<Element> parsed = parser.iterator(); parsed.hasNext(); parsed.next()) {
      if (++elements % ELEMENTS_PER_BATCH == 0) {
        document.visitFinished(parser.document());
      }
    }
    document.visitRest(parser.complete());
  }

  /** Only the last child at each level can still be growing; all before it are finished. */
  private void visitFinished(Element root) {
    Node open = root;
    while (open instanceof Element element && element.childNodeSize() > 0) {
      if (entered.add(element)) {
        visitor.head(element, 0);
      }
      List<Node> children = List.copyOf(element.childNodes());
      open = children.get(children.size() - 1);
      children.subList(0, children.size() - 1).forEach(this::visitRest);
      element.empty().appendChild(open);
    }
  }

  /** Visits what is left of a finished node. */
  private void visitRest(Node node) {
    if (node instanceof Element && entered.remove(node)) {
      node.childNodes().forEach(this::visitRest);
      visitor.tail(node, 0);
    } else {
      Documents.traverse(visitor, node, 0);
    }
  }
}
