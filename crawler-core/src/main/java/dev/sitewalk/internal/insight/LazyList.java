package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.store.IntColumn;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A list whose items are made when they are asked for, so that a view of millions costs nothing
 * until it is read.
 */
public final class LazyList<T> extends AbstractList<T> implements RandomAccess {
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

  @Override
  public T get(int index) {
    return item.apply(Objects.checkIndex(index, size));
  }

  @Override
  public int size() {
    return size;
  }
}
