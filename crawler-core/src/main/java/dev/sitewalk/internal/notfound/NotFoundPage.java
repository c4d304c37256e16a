package dev.sitewalk.internal.notfound;

import dev.sitewalk.internal.listing.NotFoundTarget;
import dev.sitewalk.internal.page.Block;
import dev.sitewalk.internal.page.Headline;
import dev.sitewalk.internal.page.PageDiff;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.page.PageTemplate;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.visit.Checks;

/** The page that a made-up address gets, as a pattern for others. */
public record NotFoundPage(PageTemplate template) {
  /** A random pick from a few may be the same several times in a row. */
  static final int RELOADS = 3;

  /** How like it another page is. */
  enum Likeness {
    NONE,
    /** It differs only where this one differs from load to load. That may be its own content. */
    BUT_FOR_WHAT_VARIES,
    SAME
  }

  /** Takes one load for all that the address ever gets. */
  static NotFoundPage of(ParsedPage only) {
    return new NotFoundPage(PageTemplate.of(only));
  }

  /** Loads the address again, to see what differs: a clock, a quotation, suggestions. */
  static NotFoundPage learn(ParsedPage first, Checks checks) throws InterruptedException {
    PageTemplate template = PageTemplate.of(first);
    for (int load = 0; load < RELOADS; load++) {
      ParsedPage again = checks.pageAt(first.url());
      template = again == null ? template : template.with(again);
    }
    return new NotFoundPage(template);
  }

  ParsedPage page() {
    return template.page();
  }

  /**
   * One number may be a clock or a request's id. Several make another page, such as a timetable.
   */
  Likeness likenessOf(ParsedPage other) {
    PageFacts own = page().facts();
    if (other.facts().fingerprint().bytes() == own.fingerprint().bytes()) {
      return Likeness.SAME;
    }
    // With nothing but a title to go by, a page of scripts would look the same.
    if (page().blocks().stream().allMatch(block -> block.kind() == Block.Kind.TITLE)
        || other.blocks().size() > 2 * page().blocks().size() + 20
        || 2 * other.blocks().size() + 20 < page().blocks().size()) {
      return Likeness.NONE;
    }
    PageDiff diff = PageDiff.of(page(), other);
    if (diff.isSameButForNumbers() && (diff.otherNumbers() <= 1 || template.explains(diff))) {
      return Likeness.SAME;
    }
    return template.explains(diff) ? Likeness.BUT_FOR_WHAT_VARIES : Likeness.NONE;
  }

  /**
   * Loads a page that is like this one but for what varies, and returns whether nothing of its own
   * stays. A site may answer any address with a random item, and the item's own page keeps it.
   */
  boolean isAnotherPick(ParsedPage other, Checks checks) throws InterruptedException {
    ParsedPage own = PageDiff.without(other, template.steadyPart());
    for (int load = 0; load < RELOADS && !own.blocks().isEmpty(); load++) {
      ParsedPage again = checks.pageAt(other.url());
      own = again == null ? own : PageTemplate.of(own).with(again).steadyPart();
    }
    return own.blocks().isEmpty();
  }

  /**
   * A site may answer any address with one of its real pages. Returns whether that page belongs at
   * this one, by its canonical or because it bears its name.
   */
  boolean belongsAt(PageUrl url) {
    return !Headline.says404(page().facts())
        && !NotFoundTarget.isErrorAddress(url)
        && (page().links().stream()
                .anyMatch(link -> link.kind().isCanonical() && link.target().equals(url))
            || Headline.names(page(), url));
  }
}
