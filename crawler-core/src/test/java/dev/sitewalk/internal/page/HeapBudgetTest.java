package dev.sitewalk.internal.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class HeapBudgetTest {
  @Test
  void aPageWaitsUntilAnotherHasMadeRoom() throws Exception {
    List<HeapBudget.Share> shares = new CopyOnWriteArrayList<>();
    List<Thread> threads = new ArrayList<>();
    // Pages of the largest size are started until one finds no room.
    do {
      Thread thread =
          new Thread(
              new FutureTask<>(
                  () -> {
                    shares.add(HeapBudget.begin());
                    HeapBudget.reserve(Integer.MAX_VALUE);
                    return null;
                  }));
      thread.start();
      while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
        Thread.onSpinWait();
      }
      threads.add(thread);
    } while (!threads.get(threads.size() - 1).isAlive() && threads.size() < 100);
    Thread waiting = threads.get(threads.size() - 1);
    assertThat(waiting.isAlive()).isTrue();
    shares.get(0).release();
    waiting.join();
    shares.forEach(HeapBudget.Share::release);
  }
}
