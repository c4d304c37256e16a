package dev.sitewalk.internal.page;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.FetchResult;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jsoup.Jsoup;
import org.jsoup.helper.DataUtil;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jsoup.parser.Tag;
import org.jsoup.select.NodeVisitor;

/** Parses bodies with jsoup, within the {@link HeapBudget}. */
final class Documents {
  private static final ParserPool PARSERS =
      new ParserPool(Runtime.getRuntime().availableProcessors());

  /** How many times its page's size a tree can take. */
  private static final int TREE_FACTOR = 60;

  /** What a page that is streamed can take, with as many links as it may have. */
  private static final int STREAMED_BYTES = 100 << 20;

  /**
   * jsoup looks through all open elements at each tag. Those past this depth become siblings, and
   * keep their links.
   */
  private static final int DEPTH_OF_A_LARGE_PAGE = 128;

  private static final int BOM_BYTES = 4;

  private Documents() {}

  /**
   * Faster than jsoup's traversal, which allows for a tree that changes. Only elements get a tail.
   * The parser limits the depth.
   */
  static void traverse(NodeVisitor visitor, Node node, int depth) {
    visitor.head(node, depth);
    if (node instanceof Element element) {
      for (int i = 0, children = element.childNodeSize(); i < children; i++) {
        traverse(visitor, element.childNode(i), depth + 1);
      }
      visitor.tail(element, depth);
    }
  }

  /**
   * Visits a response's document and returns its charset, which a byte order mark may have changed.
   * A body too large to be held whole is not prepared.
   */
  static Charset visit(
      FetchResult.Ok response, Charset charset, Consumer<Document> prepare, NodeVisitor visitor)
      throws IOException, InterruptedException {
    Body body = requireNonNull(response.body());
    Path file = body.file();
    boolean xhtml = response.mediaType().endsWith("+xml");
    HeapBudget.reserve(file == null ? TREE_FACTOR * body.bytes().length : STREAMED_BYTES);
    try (ParserPool.Loan loan =
        PARSERS.borrow(file == null ? body.bytes().length : Files.size(file))) {
      if (file == null) {
        Document document = parse(body.bytes(), charset, xhtml ? newParser(true) : loan.parser());
        StreamedContent.moveIntoPlace(document);
        prepare.accept(document);
        traverse(visitor, document, 0);
        return document.charset();
      }
      Charset actual;
      try (InputStream in = body.open()) {
        actual =
            Jsoup.parse(new ByteArrayInputStream(in.readNBytes(BOM_BYTES)), charset.name(), "")
                .charset();
      }
      try (StreamParser parser =
          DataUtil.streamParser(
              file, actual, "", newParser(xhtml).setMaxDepth(DEPTH_OF_A_LARGE_PAGE))) {
        LargeDocument.visit(parser, visitor);
      }
      return actual;
    }
  }

  /** jsoup reads text faster than a stream, but finds a byte order mark only in a stream. */
  private static Document parse(byte[] bytes, Charset charset, Parser parser) throws IOException {
    // Every byte order mark begins with 0x00, or with a byte from 0x80 up, which is negative in
    // Java.
    boolean mayHaveMark = bytes.length > 0 && bytes[0] <= 0;
    if (mayHaveMark) {
      return Jsoup.parse(new ByteArrayInputStream(bytes), charset.name(), "", parser);
    }
    Document document = parser.parseInput(new String(bytes, charset), "");
    document.outputSettings().charset(charset);
    return document;
  }

  /** In XHTML any element may close itself, as {@code <script/>} does. */
  private static Parser newParser(boolean xhtml) {
    Parser parser = Parser.htmlParser();
    if (xhtml) {
      parser.tagSet().onNewTag(tag -> tag.set(Tag.SelfClose));
    }
    return parser;
  }
}
