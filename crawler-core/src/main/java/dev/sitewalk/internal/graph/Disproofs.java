package dev.sitewalk.internal.graph;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The supposed rules that some page has gone against. If one had refused a URL by then, the walk
 * must start again without it.
 */
final class Disproofs {
  private final Set<String> late = new HashSet<>();

  boolean contains(String rule) {
    return late.contains(rule);
  }

  void add(String rule, @Nullable Sampling trial) {
    if (trial != null && trial.hasRefused()) {
      late.add(rule);
    }
  }

  int size() {
    return late.size();
  }
}
