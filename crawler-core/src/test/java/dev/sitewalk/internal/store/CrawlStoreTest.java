package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.internal.url.PageUrl;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrawlStoreTest {
  @TempDir Path folder;

  private CrawlStore open() {
    return CrawlStore.open(folder.resolve("what? a#name%.db"), false, notice -> {});
  }

  @Test
  void aDequeOnDiskBehavesLikeOneInMemory() {
    try (CrawlStore store = open()) {
      IdDeque deque = store.newDeque();
      Deque<Integer> model = new ArrayDeque<>();
      Random random = new Random(1);
      for (int step = 1; step < 200_000; step++) {
        if (random.nextInt(10) < (step < 80_000 ? 8 : 2)) {
          deque.addLast(step);
          model.addLast(step);
        } else if (random.nextBoolean()) {
          assertThat(deque.pollFirst()).isEqualTo(requireNonNullElse(model.pollFirst(), 0));
        } else {
          assertThat(deque.pollLast()).isEqualTo(requireNonNullElse(model.pollLast(), 0));
        }
      }
    }
  }

  @Test
  void columnsAndIdsSurviveReopening() {
    Map<Integer, Integer> values = Map.of(1, 255, 2, 7, 40_000, 256, 40_001, -1, 9_000_000, 3);
    PageUrl url = PageUrl.parse("http://a.test/");
    try (CrawlStore store = open()) {
      IntColumn column = new IntColumn();
      values.forEach(column::set);
      store.setColumn("test", column);
      store.intern(url);
      store.commit();
      store.intern(url.resolve("uncommitted"));
    }
    try (CrawlStore store = open()) {
      IntColumn column = store.column("test");
      assertThat(column.ids().boxed().collect(Collectors.toMap(id -> id, column::get)))
          .isEqualTo(values);
      assertThat(store.url(store.find(url))).isEqualTo(url);
      assertThat(store.find(url.resolve("uncommitted"))).isZero();
    }
  }
}
