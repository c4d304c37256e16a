package dev.sitewalk.internal.store;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.internal.history.LockedState;
import dev.sitewalk.internal.url.PageUrl;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrawlStoreTest {
  @TempDir Path folder;

  private LockedState open() {
    return LockedState.open(folder.resolve("what? a#name%.db"));
  }

  @Test
  void aDequeOnDiskBehavesLikeOneInMemory() {
    try (SiteState state = SiteState.temporary()) {
      IdDeque deque = state.asOf(1).newDeque();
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
    try (LockedState locked = open()) {
      CrawlStore store = locked.state().asOf(1);
      IntColumn column = new IntColumn();
      values.forEach(column::set);
      locked.state().bucket("a", "b").setColumn("test", column);
      store.intern(url);
      locked.state().commit();
      store.intern(url.resolve("uncommitted"));
    }
    try (LockedState locked = open()) {
      CrawlStore store = locked.state().asOf(1);
      IntColumn column = locked.state().bucket("a", "b").column("test");
      assertThat(column.ids().boxed().collect(Collectors.toMap(id -> id, column::get)))
          .isEqualTo(values);
      assertThat(store.url(store.find(url))).isEqualTo(url);
      assertThat(store.find(url.resolve("uncommitted"))).isZero();
    }
  }

  @Test
  void inlinksComeBackInOrderAcrossSegments() {
    try (SiteState state = SiteState.temporary()) {
      InlinkIndex index = state.asOf(1).inlinks();
      InlinkIndex.Writer writer = index.rewrite();
      Map<Integer, List<Integer>> expected =
          Map.of(
              1,
              new ArrayList<>(),
              777,
              new ArrayList<>(),
              5000,
              new ArrayList<>(),
              5001,
              new ArrayList<>());
      Random random = new Random(1);
      for (int link = 0; link < 1_200_000; link++) {
        int source = 1 + random.nextInt(Links.MAX_ID);
        int target = 1 + random.nextInt(5000);
        writer.add(source, target, source % 3 != 0);
        if (expected.containsKey(target)) {
          expected.get(target).add(source % 3 != 0 ? source : -source);
        }
      }
      writer.flush();
      expected.forEach(
          (target, sources) -> {
            List<Integer> found = new ArrayList<>();
            index.forEach(target, (source, followed) -> found.add(followed ? source : -source));
            assertThat(found).isEqualTo(sources);
          });
    }
  }

  @Test
  void urlsKeepTheirIdsAfterTheyHaveLeftTheCache() {
    try (SiteState state = SiteState.temporary()) {
      CrawlStore store = state.asOf(1);
      IntFunction<PageUrl> url =
          n -> PageUrl.ofNormalised("http://a.test/" + n + "x".repeat(n % 1900));
      Random random = new Random(1);
      for (int id = 1; id <= 30_000; id++) {
        assertThat(store.intern(url.apply(id))).isEqualTo(id);
        int earlier = 1 + random.nextInt(id);
        if (random.nextBoolean()) {
          assertThat(store.intern(url.apply(earlier))).isEqualTo(earlier);
        } else {
          assertThat(store.url(earlier)).isEqualTo(url.apply(earlier));
        }
      }
      // These two have one hash.
      assertThat(store.intern(PageUrl.parse("http://a.test/Aa")))
          .isNotEqualTo(store.intern(PageUrl.parse("http://a.test/BB")));
    }
  }

  @Test
  void aRollbackDropsTheRowsThatWereYetToBeWritten() {
    try (LockedState locked = open()) {
      locked.state().commit();
      locked.state().asOf(1).intern(PageUrl.parse("http://a.test/dropped"));
      locked.state().rollBack();
      locked.state().asOf(1).intern(PageUrl.parse("http://a.test/kept"));
      assertThat(locked.state().urlCount()).isEqualTo(1);
    }
  }
}
