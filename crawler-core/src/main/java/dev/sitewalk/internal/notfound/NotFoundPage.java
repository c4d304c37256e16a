package dev.sitewalk.internal.notfound;

import dev.sitewalk.internal.listing.NotFoundTarget;
import dev.sitewalk.internal.model.Difference;
import dev.sitewalk.internal.model.PageDiff;
import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.model.PageTemplate;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.visit.Checks;
import java.util.HashSet;
import java.util.Set;

/** The page that a made-up address gets, as a pattern for others. */
public record NotFoundPage(ParsedPage page, PageTemplate template) {
  /** A random pick from a few may be the same several times in a row. */
  static final int RELOADS = 3;

  private static final int SLACK = 20;

  /**
   * Loads the address {@code reloads} more times, to see what differs: a clock, a quotation,
   * suggestions.
   */
  static NotFoundPage learn(ParsedPage first, int reloads, Checks checks)
      throws InterruptedException {
    PageTemplate template = PageTemplate.of(first.content());
    for (int load = 0; load < reloads; load++) {
      ParsedPage again = checks.pageAt(first.url());
      template = again == null ? template : template.with(again.content());
    }
    return new NotFoundPage(first, template);
  }

  /**
   * Returns whether another page is this one, but for what differs from load to load. One number
   * may be a clock or a request's id, but several make another page, such as a timetable.
   */
  boolean matches(ParsedPage other) {
    if (other.facts().fingerprint().bytes() == page.facts().fingerprint().bytes()) {
      return true;
    }
    // With nothing but a title to go by, a page of scripts would look the same.
    if (isPlainlyOther(other)
        || page.blocks().stream().allMatch(block -> block.kind() == Part.Kind.TITLE)) {
      return false;
    }
    PageDiff diff = diffFor(other);
    Difference changes = diff.between(page.content(), other.content());
    boolean explained = !template.isSteady() && template.explains(diff, other.content());
    return changes.isOnlyNumbers()
        ? explained || changes.count(Part.Kind.NUMBER) <= 1
        : explained && template.reworded();
  }

  /**
   * Loads a page that is like this one but for what varies, and returns whether nothing of its own
   * stays. A site may answer any address with a random item, and the item's own page keeps it.
   */
  boolean isAnotherPick(ParsedPage other, Checks checks) throws InterruptedException {
    PageDiff diff = diffFor(other);
    Set<Part> own = new HashSet<>(diff.between(template.steady(), other.content()).added());
    for (int load = 0; load < RELOADS && !own.isEmpty(); load++) {
      ParsedPage again = checks.pageAt(other.url());
      if (again != null) {
        own.retainAll(Set.copyOf(diff.between(template.steady(), again.content()).added()));
      }
    }
    return own.isEmpty();
  }

  /** Spares nearly every page the comparison. A message may echo its address a few times. */
  private boolean isPlainlyOther(ParsedPage other) {
    PageDigest one = page.facts().digest();
    PageDigest two = other.facts().digest();
    int slack = SLACK + 3 * (page.url().toString().length() + other.url().toString().length());
    return template.reworded()
        ? other.blocks().size() > 2 * page.blocks().size() + SLACK
        : Math.abs(one.characters() - two.characters()) > slack
            || !one.hasWordsOf(two)
            || !two.hasWordsOf(one);
  }

  private PageDiff diffFor(ParsedPage other) {
    return new PageDiff(page.content().lang(), page.url(), other.url());
  }

  /**
   * A site may answer any address with one of its real pages. Returns whether that page belongs at
   * this one, by its canonical or because it bears its name.
   */
  boolean belongsAt(PageUrl url) {
    return !page.facts().says404()
        && !NotFoundTarget.isErrorAddress(url)
        && (page().links().stream()
                .anyMatch(link -> link.kind().isCanonical() && link.target().equals(url))
            || Headline.names(page(), url));
  }
}
