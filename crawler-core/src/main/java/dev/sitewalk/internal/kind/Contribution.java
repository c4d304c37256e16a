package dev.sitewalk.internal.kind;

import java.util.List;

/** What a page adds to its site. */
enum Contribution {
  /** The answer says nothing of its kind: an error, a move, or a page that a script would fill. */
  UNKNOWN,
  NOTHING,
  /** It is identical to an earlier page. */
  COPY,
  /** It has nothing but a password form. */
  LOCKED,
  /** It differs from the page before it in its series, but only in what has been seen before. */
  VARIATION,
  /** It has a new name or number from its address and no more, and a page like it led to it. */
  NEW_NAME,
  /** It has a name from its address, as a tag's page does, and a real page links to it. */
  NAME,
  /** It has a subject, text, figures, images or outside links of its own. */
  CONTENT;

  static final List<Contribution> ALL = List.of(values());

  boolean adds() {
    return this == NAME || this == CONTENT;
  }
}
