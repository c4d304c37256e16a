package dev.sitewalk.internal.page;

import dev.sitewalk.internal.fetch.Body;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.helper.DataUtil;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jsoup.select.NodeVisitor;
import org.jspecify.annotations.Nullable;

/** Parses bodies with jsoup, few enough at a time that their trees fit a small heap. */
final class Documents {
  /**
   * More parsers than cores only starve the JIT compiler, and a tree can take sixty times its
   * page's size.
   */
  private static final BlockingQueue<Reused> PARSERS =
      Stream.generate(Reused::new)
          .limit(Math.min(3, Runtime.getRuntime().availableProcessors()))
          .collect(Collectors.toCollection(LinkedBlockingQueue::new));

  private static final int CHARSET_LOOK_AHEAD = 5 << 10;

  /**
   * A used parser has its tags at hand. It also keeps every odd tag name that it meets, so it is
   * not used for ever.
   */
  private static final class Reused {
    private static final int LIFE_IN_BYTES = 4 << 20;

    private Parser parser = Parser.htmlParser();
    private int bytes;

    Parser parserFor(int length) {
      bytes += length;
      if (bytes > LIFE_IN_BYTES) {
        parser = Parser.htmlParser();
        bytes = length;
      }
      return parser;
    }
  }

  private Documents() {}

  /**
   * Faster than jsoup's traversal, which allows for a tree that changes. The parser limits the
   * depth.
   */
  private static void traverse(NodeVisitor visitor, Node node, int depth) {
    visitor.head(node, depth);
    for (int i = 0, children = node.childNodeSize(); i < children; i++) {
      traverse(visitor, node.childNode(i), depth + 1);
    }
    visitor.tail(node, depth);
  }

  /**
   * Visits a body's document and returns its charset. With a null charset, jsoup finds it. A body
   * too large to be held whole is not prepared.
   */
  static Charset visit(
      Body body, @Nullable String charset, Consumer<Document> prepare, NodeVisitor visitor)
      throws IOException, InterruptedException {
    Reused turn = PARSERS.take();
    try {
      Path file = body.file();
      if (file == null) {
        Document document =
            Jsoup.parse(body.open(), charset, "", turn.parserFor(body.bytes().length));
        prepare.accept(document);
        traverse(visitor, document, 0);
        return document.charset();
      }
      Charset actual;
      try (InputStream in = body.open()) {
        actual =
            Jsoup.parse(new ByteArrayInputStream(in.readNBytes(CHARSET_LOOK_AHEAD)), charset, "")
                .charset();
      }
      try (StreamParser parser = DataUtil.streamParser(file, actual, "", Parser.htmlParser())) {
        LargeDocument.visit(parser, visitor);
      }
      return actual;
    } finally {
      PARSERS.add(turn);
    }
  }
}
