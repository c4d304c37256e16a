package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.store.IntColumn;

/**
 * One of an enum's constants for each URL id; the first until another is set. It is never stored.
 */
@SuppressWarnings("EnumOrdinal")
final class EnumColumn<E extends Enum<E>> {
  private final E[] constants;
  private final IntColumn ordinals = new IntColumn();

  EnumColumn(E[] constants) {
    this.constants = constants;
  }

  E get(int id) {
    return constants[ordinals.get(id)];
  }

  void set(int id, E value) {
    ordinals.set(id, value.ordinal());
  }
}
