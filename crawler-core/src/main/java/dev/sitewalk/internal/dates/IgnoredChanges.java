package dev.sitewalk.internal.dates;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.function.BinaryOperator.minBy;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.model.Excerpt;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The changes that moved no date, for the summary. */
final class IgnoredChanges {
  /** Why a change is no edit. */
  enum Cause {
    STAMP("What looks like a build's id in addresses changed on "),
    TEMPLATE("The template changed on "),
    COUNTER("A counter or an age changed on "),
    EVERY_LOAD("Something differs on every load of ");

    private final String words;

    Cause(String words) {
      this.words = words;
    }
  }

  private record Example(String url, Excerpt excerpt) {}

  private final Map<Cause, BitSet> pages = new EnumMap<>(Cause.class);
  private final Map<Cause, Example> examples = new EnumMap<>(Cause.class);

  /** The example is the first in the order of URLs, whatever the crawl's timing. */
  void note(Cause cause, Row page, Optional<Excerpt> excerpt) {
    pages.computeIfAbsent(cause, key -> new BitSet()).set(page.id());
    excerpt
        .map(found -> new Example(page.url().toString(), found))
        .ifPresent(example -> examples.merge(cause, example, minBy(comparing(Example::url))));
  }

  /** Says what was not counted on the listed pages. */
  List<Message> notes(Verdicts verdicts) {
    List<Message> notes = new ArrayList<>();
    for (Cause cause : pages.keySet()) {
      long listed = requireNonNull(pages.get(cause)).stream().filter(verdicts::isListed).count();
      if (listed > 0) {
        String what =
            cause.words + Words.count(listed, "page") + ", and was not counted for lastmod";
        notes.add(Message.of(what, example(cause), "."));
      }
    }
    return notes;
  }

  private Message example(Cause cause) {
    Example example = examples.get(cause);
    if (example == null) {
      return Message.of();
    }
    String selector = example.excerpt().selector();
    String quoted = ", such as \"" + Words.cut(example.excerpt().text(), 80) + "\"";
    return selector.isEmpty() || cause == Cause.STAMP
        ? Message.of(quoted)
        : Message.of(
            quoted,
            " (",
            Message.setting(Setting.IGNORE_CONTENT, selector),
            " always leaves it out)");
  }
}
