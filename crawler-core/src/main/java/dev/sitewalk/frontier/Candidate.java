package dev.sitewalk.frontier;

/** A URL that may be fetched and has not been yet. */
public interface Candidate {
  /** Returns the URL's number in this crawl, from 1. */
  int id();

  /** Returns the address, which may take a look-up. */
  String url();

  /** Returns the fewest clicks to it among the paths seen so far. */
  int clicks();

  /** Returns true if it is not waiting yet, and false if an earlier page offered it too. */
  boolean isNew();
}
