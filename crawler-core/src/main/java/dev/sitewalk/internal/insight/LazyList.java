package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.store.IntColumn;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A list whose items are made when they are asked for, so that a view of millions costs nothing
 * until it is read.
 */
public final class LazyList<T> extends AbstractList<T> implements RandomAccess {
  private static final int STRETCH = 20_000;

  private final int size;
  private final IntFunction<T> item;

  LazyList(int size, IntFunction<T> item) {
    this.size = size;
    this.item = item;
  }

  /** Returns a list of so many items, whose ids are gathered when the first is asked for. */
  static <T> List<T> ofIds(int size, Consumer<IntConsumer> source, IntFunction<T> item) {
    IntColumn ids = new IntColumn();
    AtomicInteger gathered = new AtomicInteger();
    return new LazyList<>(
        size,
        index -> {
          if (gathered.get() == 0) {
            source.accept(id -> ids.set(gathered.getAndIncrement(), id));
          }
          return item.apply(ids.get(index));
        });
  }

  public static <T> List<T> ofIds(Supplier<IntStream> ids, IntFunction<T> item) {
    return ofIds((int) ids.get().count(), each -> ids.get().forEach(each), item);
  }

  /** Reads a stretch of a longer list. */
  interface Stretches<T> {
    List<T> read(int from, int count);
  }

  /** Returns a list that reads many items at a time, and keeps the last that it read. */
  static <T> List<T> inStretches(int size, Stretches<T> source) {
    Map<Integer, List<T>> last = new HashMap<>();
    return new LazyList<>(
        size,
        index -> {
          int from = index - index % STRETCH;
          last.keySet().retainAll(Set.of(from));
          return last.computeIfAbsent(from, key -> source.read(from, STRETCH)).get(index - from);
        });
  }

  static <S, T> List<T> mapped(List<S> items, Function<S, T> function) {
    return new LazyList<>(items.size(), index -> function.apply(items.get(index)));
  }

  public static <T> List<T> joined(List<T> first, List<T> second) {
    return new LazyList<>(
        first.size() + second.size(),
        index -> index < first.size() ? first.get(index) : second.get(index - first.size()));
  }

  @Override
  public T get(int index) {
    return item.apply(Objects.checkIndex(index, size));
  }

  @Override
  public int size() {
    return size;
  }
}
