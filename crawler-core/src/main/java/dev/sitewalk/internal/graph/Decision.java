package dev.sitewalk.internal.graph;

import dev.sitewalk.text.Message;
import dev.sitewalk.text.Words;

/** What becomes of a URL whose turn has come. */
public sealed interface Decision {
  Decision FETCH = new Fetch();
  Decision WAIT = new Wait();
  Decision TRAP = new InTrap();

  /** It is visited. */
  record Fetch() implements Decision {}

  /** Samples that are under way will tell. */
  record Wait() implements Decision {}

  /** It lies in a trap, unless a better link leads to it. */
  record InTrap() implements Decision {}

  /**
   * It is a view. URLs that one rule refuses on the same evidence get equal decisions.
   *
   * @param what a description of such URLs, to follow "URLs"
   * @param why the evidence
   * @param undo the setting that has them fetched
   */
  record View(String what, String why, Message undo) implements Decision {
    public Message evidence() {
      return Message.of(
          "it was not fetched, like other URLs ", what, ": ", why, " (", undo, " undoes that)");
    }

    public Message summary(long urls) {
      return Message.of(
          Words.count(urls, "URL"),
          " ",
          what,
          urls == 1 ? " was" : " were",
          " not fetched: ",
          why,
          ". ",
          undo,
          " undoes that.");
    }
  }
}
