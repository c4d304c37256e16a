package dev.sitewalk.internal.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ParserPoolTest {
  private static final int LARGE = 30 << 20;

  @Test
  void theLastCoreIsUsedOnlyOnceMuchHasBeenParsed() throws Exception {
    ParserPool pool = new ParserPool(2);
    ParserPool.Loan first = pool.borrow(1000);
    FutureTask<ParserPool.Loan> second = waitingFor(pool);
    first.close();
    Parser inUse = second.get().parser();
    assertThat(pool.borrow(LARGE).parser()).isNotSameAs(inUse);
    waitingFor(pool).cancel(true);
  }

  @Test
  void aParserIsUsedAgainUntilItHasReadMuch() throws Exception {
    ParserPool pool = new ParserPool(1);
    Parser first = parserFor(pool, 1000);
    assertThat(parserFor(pool, LARGE)).isSameAs(first);
    assertThat(parserFor(pool, 1000)).isNotSameAs(first);
  }

  private static Parser parserFor(ParserPool pool, int bytes) throws InterruptedException {
    try (ParserPool.Loan loan = pool.borrow(bytes)) {
      return loan.parser();
    }
  }

  /** Asks for a parser on another thread, and checks that it has to wait. */
  private static FutureTask<ParserPool.Loan> waitingFor(ParserPool pool) {
    FutureTask<ParserPool.Loan> loan = new FutureTask<>(() -> pool.borrow(1000));
    Thread thread = new Thread(loan);
    thread.start();
    while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    assertThat(loan).isNotDone();
    return loan;
  }
}
