package dev.sitewalk.internal.graph;

/** Something noteworthy about a URL. The bits are stored. */
public enum Mark {
  FETCHED(0),
  /** Its request failed in this run. */
  FAILING(1),
  /** Its content differs from what the last published sitemap stood for. */
  CHANGED(2),
  ADDED(3),
  REMOVED(4),
  /** Many pages are first reached through it. */
  HUB(5),

  /** The crawl asked for it, but it is none of the samples that its kind was judged by. */
  SPARE(25),
  /**
   * It has a lastmod. Marks that most pages have take the low bits, which keeps the column at a
   * byte a URL.
   */
  DATED(7),
  /** It names a canonical that cannot be listed. */
  BAD_CANONICAL(17),
  CANONICAL_OUTSIDE_HEAD(8),
  BARRED_TO_GOOGLEBOT(9),
  /** It redirects to another redirect. */
  REDIRECT_CHAIN(10),
  /** Its redirects come round again, or go on past the limit. */
  REDIRECT_LOOP(11),
  /** It has scripts, hardly any text, and no links into the site. */
  SHELL(12),
  SEED(13),
  /** Its canonical names a twin of the origin that is listed. */
  CANONICAL_ON_TWIN(18),
  /** It is a duplicate by its blocks, though its bytes or its path differ from its original's. */
  COPY(19),
  IN_OLD_SITEMAP(14),
  /** It is a root, and so has no referrer, but a page links to it. */
  LINKED(15),
  /** Some of what it offers to an extension had to be left out. */
  INCOMPLETE_EXTENSION(16),
  /** It redirects, and a page links to this very address. */
  LINKED_REDIRECT(20),
  /** It answers that it needs a login or is forbidden, and the site says "not found" otherwise. */
  CLOSED(21),
  /** It has left the sitemap, nothing leads to it, and it was asked for to see why. */
  DEPARTED(22),
  NO_TITLE(23),
  /** Its content is a place for a script to fill, whatever menu stands around that. */
  UNFILLED(24),
  /** It is a file that nothing links to, and that the generator's sitemap omits. */
  DRAFT(26),
  /** It is a file that nothing links to, and that only a script would fill. */
  UNLINKED_SHELL(27),
  /** It names versions in other languages. */
  TRANSLATED(28),
  /** It is live, and the new site has no page for it. */
  LOST(29),
  /** It has left the sitemap in a crawl that a limit cut short. */
  MAY_LIE_BEYOND_LIMIT(30);

  final int bit;

  Mark(int position) {
    this.bit = 1 << position;
  }
}
