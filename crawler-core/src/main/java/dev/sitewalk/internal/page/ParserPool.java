package dev.sitewalk.internal.page;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jsoup.parser.Parser;

/** Lends jsoup's parsers, and so limits how many pages are parsed at once. */
final class ParserPool {
  /**
   * Until so much is parsed, one core is left to the JIT compiler. Code that it has yet to compile
   * is several times slower.
   */
  private static final long WARM_UP_BYTES = 24 << 20;

  /** A page of any size counts as this much more. */
  private static final int BYTES_OF_A_PAGE = 16 << 10;

  /** A parser keeps every odd tag name that it meets, so it is not used for ever. */
  private static final int LIFE_IN_BYTES = 4 << 20;

  private final BlockingQueue<Loan> free = new LinkedBlockingQueue<>();
  private final AtomicLong parsed = new AtomicLong();
  private final int cores;

  /** The turn to parse one page. */
  final class Loan implements AutoCloseable {
    private Parser parser = Parser.htmlParser();
    private long bytes;

    /** Returns a parser that has its tags at hand from earlier pages. */
    Parser parser() {
      return parser;
    }

    @Override
    public void close() {
      if (bytes > LIFE_IN_BYTES) {
        parser = Parser.htmlParser();
        bytes = 0;
      }
      free.add(this);
    }
  }

  /** More parsers than cores would only starve the JIT compiler. */
  ParserPool(int cores) {
    this.cores = cores;
    for (int i = 0; i < Math.max(1, cores - 1); i++) {
      free.add(new Loan());
    }
  }

  /** Waits for the turn to parse a page of this size. */
  Loan borrow(long bytes) throws InterruptedException {
    long work = bytes + BYTES_OF_A_PAGE;
    long before = parsed.getAndAdd(work);
    if (cores > 1 && before < WARM_UP_BYTES && before + work >= WARM_UP_BYTES) {
      free.add(new Loan());
    }
    Loan loan = free.take();
    loan.bytes += bytes;
    return loan;
  }
}
