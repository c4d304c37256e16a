package dev.sitewalk.internal.kind;

import static dev.sitewalk.internal.kind.Contribution.CONTENT;
import static dev.sitewalk.internal.kind.Contribution.COPY;
import static dev.sitewalk.internal.kind.Contribution.LOCKED;
import static dev.sitewalk.internal.kind.Contribution.NAME;
import static dev.sitewalk.internal.kind.Contribution.NEW_NAME;
import static dev.sitewalk.internal.kind.Contribution.NOTHING;
import static dev.sitewalk.internal.kind.Contribution.UNKNOWN;
import static dev.sitewalk.internal.kind.Contribution.VARIATION;
import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.kind.Owners.Rank;
import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.model.PageDigest.Feature;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.Row;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Answers the one question that is asked of every page: what does it add to the others? */
final class PageJudge {
  /** One new figure may be the time that the page took to make. */
  private static final int FIGURES_OF_A_RECORD = 2;

  final Owners owners;

  /**
   * Pages such as /notes.html, unless only a similar empty page links to them. A static file is
   * taken to add something even if its text is elsewhere too.
   */
  final BitSet files = new BitSet();

  private final KnownPages pages;
  private final Kinds kinds;
  private final Variants variants;
  private final boolean followsNofollow;

  /** The first page with each word in its title, and with each set of phrases. */
  private final RecentHashes firsts = new RecentHashes();

  PageJudge(KnownPages pages, Kinds kinds, boolean followsNofollow) {
    this.pages = pages;
    this.kinds = kinds;
    this.followsNofollow = followsNofollow;
    this.owners = new Owners(kinds, pages);
    this.variants = new Variants(pages, kinds.siteTitles);
  }

  /** {@code first} is false if the page is judged again, now that more of the site is known. */
  Judgement judge(LinkedUrl page, boolean first) {
    Contribution answer = ofAnswer(page);
    Judgement judgement = answer != null ? Judgement.of(answer) : ofPage(page, first);
    pages.set(page.id(), judgement);
    return judgement;
  }

  /** Returns null for a page whose content must tell. */
  private @Nullable Contribution ofAnswer(LinkedUrl page) {
    Row row = page.row();
    Answer answer = row.answer();
    Content content = answer.content();
    if (answer.location() != null || answer.redirectTarget() != 0) {
      // An action sends the visitor back, or to a login form.
      boolean action = answer.isTemporaryRedirect() || answer.redirectTarget() == page.parent();
      return action ? NOTHING : UNKNOWN;
    }
    if (content == null) {
      // A 404 or a failed request does not count against its kind, so that broken links are still
      // fetched and reported. Other errors, such as 403, do.
      boolean gone = answer.isSoft404() || FetchResult.HttpError.isGone(answer.status());
      return gone || row.fault() != null ? UNKNOWN : NOTHING;
    }
    if (!content.isHtml()) {
      return MediaTypes.isListable(content.mediaType()) ? CONTENT : NOTHING;
    }
    if (row.directives().noindex() != null && row.directives().nofollow() && !followsNofollow) {
      return NOTHING;
    }
    return content.facts().digest().isKnown() ? null : UNKNOWN;
  }

  private Judgement ofPage(LinkedUrl page, boolean first) {
    Row row = page.row();
    PageFacts facts = requireNonNull(row.content()).facts();
    boolean listable =
        row.directives().noindex() == null
            && row.answer().links().first(LinkKind::isCanonical) == 0;
    int twin = variants.twinOf(page, facts, listable);
    if (twin != page.id()) {
      return new Judgement(COPY, twin, 0, false);
    }
    Judgement content = ofContent(page, facts, listable, first);
    // A page that scripts would fill cannot be judged, unless its title shows it to be a view of a
    // page at another path.
    boolean unfilled = facts.digest().identity() == 0 && facts.mostlyScript() && !content.adds();
    if (!unfilled || page.onlyFollowsSimilarPage()) {
      return content;
    }
    boolean view = content.original() != 0 && !pages.url(content.original()).hasPathOf(page.url());
    return view ? content : new Judgement(UNKNOWN, 0, content.filters(), false);
  }

  private Judgement ofContent(LinkedUrl page, PageFacts facts, boolean listable, boolean first) {
    int id = page.id();
    PageDigest digest = facts.digest();
    owners.describe(id, digest, listable ? Rank.PAGE : Rank.UNLISTABLE);
    int base = variants.baseOf(page, digest);
    int filters = base == 0 ? 0 : variants.filtersOf(page, base);
    PageDigest baseDigest = base == 0 ? PageDigest.NONE : pages.row(base).digest();
    Subject subject = Subject.of(page, kinds.siteTitles, baseDigest, firsts);
    boolean variant = base != 0 && !variants.isChosenByQuery(page, subject, baseDigest);
    // A variant has a subject only if its title has a word that its URL and its base's title lack.
    // "Shoes, red" at ?color=red has none. If the base is filtered too, the title also needs a word
    // new to the site.
    boolean hasSubject =
        subject.hash() != 0
            && (!variant
                || (subject.worded() && (!pages.judged(base).isFiltered() || subject.newWord())));
    int namesake = hasSubject ? owners.claimSubject(subject.hash(), page) : 0;
    int original = namesake == id ? 0 : variant ? base : isViewOf(namesake, page) ? namesake : 0;
    if (listable && original != 0) {
      owners.rank(id, variant ? rankOfVariant(page, base, filters) : Rank.NAMESAKE);
    }
    files.set(id, page.url().isFile() && !page.onlyFollowsSimilarPage());
    OwnShare own = new OwnShare(id, original, digest, owners, first);
    if (listable && !variant && own.hasPassage()) {
      owners.rank(id, Rank.PAGE);
    }
    if (asksForPassword(page, facts) && !own.hasMuchOwnProse() && own.of(Feature.IMAGE) == 0) {
      return Judgement.of(LOCKED);
    }
    // /print/42, titled only "42", is a view of /post/42 if that page owns its text.
    int mainSource = own.mainSource();
    if (!subject.named()
        && original == 0
        && isViewOf(mainSource, page)
        && page.url().sharesIdWith(pages.url(mainSource))) {
      original = mainSource;
    }
    // A variant that lists other items differs in their prices and dates, which are not its own.
    boolean otherItems = base != 0 && digest.links() != baseDigest.links();
    Contribution contribution =
        (original != 0 ? own.hasPassage() : own.hasText())
                || own.of(Feature.IMAGE) > 0
                || (own.of(Feature.FIGURE) >= FIGURES_OF_A_RECORD && !otherItems)
            ? CONTENT
            : namesake == id && original == 0 ? ofSubject(page, subject, own) : NOTHING;
    if (contribution != NOTHING) {
      return new Judgement(contribution, 0, filters, mainSource != 0);
    }
    if (original == 0 && !page.url().isFile()) {
      original = base != 0 ? base : sourceOf(page, mainSource);
    }
    contribution = files.get(id) ? NAME : otherItems ? NOTHING : ofRepeat(page, filters, own);
    return new Judgement(contribution, original, filters, mainSource != 0);
  }

  /** With no text to go by, /blame/5f2c9a01 is a view of the /commit/5f2c9a01 that links to it. */
  private int sourceOf(LinkedUrl page, int mainSource) {
    int parent = page.parent();
    boolean tool =
        mainSource == 0 && isViewOf(parent, page) && page.url().isAbout(pages.url(parent));
    return tool ? parent : mainSource;
  }

  private Rank rankOfVariant(LinkedUrl page, int base, int filters) {
    if (filters == 0) {
      return Rank.FURTHER_PAGE;
    }
    boolean numbered = page.url().ids().size() == 1 && pages.url(base).ids().isEmpty();
    return numbered ? Rank.NUMBERED : Rank.VARIANT;
  }

  /** A subject that only echoes the address, as a tag's or a search's does, says less. */
  private Contribution ofSubject(LinkedUrl page, Subject subject, OwnShare own) {
    // A search has its words in the query, and any words will do.
    boolean newName =
        page.url().parameters().isEmpty()
            ? subject.newNumber() || subject.newWord()
            : subject.newNumber() && (page.step() || !page.continues());
    if (subject.worded()
        || (newName && own.prose() != 0 && firsts.first(own.prose(), page.id()) == page.id())) {
      return CONTENT;
    }
    Contribution before = pages.judged(page.parent()).contribution();
    boolean afterName = before == NAME || before == NEW_NAME;
    boolean named = page.vouched() || (!page.continues() && (newName || !afterName));
    return named ? NAME : newName ? NEW_NAME : NOTHING;
  }

  /** For a page that has no subject and no text of its own. */
  private Contribution ofRepeat(LinkedUrl page, int filters, OwnShare own) {
    if (!page.step() || filters > 1 || page.isPaginated()) {
      return NOTHING;
    }
    if (own.of(Feature.FIGURE) > 0) {
      return NEW_NAME;
    }
    boolean asBefore = page.digest().wording() == pages.row(page.parent()).digest().wording();
    return asBefore || isViewOf(own.mainSource(), page) ? NOTHING : VARIATION;
  }

  /** Pages of one kind may share a title, and so may files. */
  private boolean isViewOf(int other, LinkedUrl page) {
    return other != 0 && kinds.of(other) != page.kind() && !page.url().isFile();
  }

  /** A login box that the page before has too is the template's. */
  private boolean asksForPassword(LinkedUrl page, PageFacts facts) {
    Content before =
        facts.passwordField() && page.parent() != 0 ? pages.row(page.parent()).content() : null;
    return before != null && !before.facts().passwordField() && facts.digest().isBrief();
  }
}
