package dev.sitewalk.internal.kind;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.PageDigest;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.UrlShape;
import java.util.BitSet;

/** Answers the one question that is asked of every page: what does it add to the others? */
final class PageJudge {

  /** One new figure may be the time that the page took to make. */
  private static final int FIGURES_OF_A_RECORD = 2;

  final Owners owners;

  private final Kinds kinds;
  private final RecentRows rows;
  private final boolean followsNofollow;

  /** The first listable page with each address, identity, body and set of phrases. */
  private final RecentHashes firsts = new RecentHashes();

  private final RecentHashes titleWords = new RecentHashes();
  private final EnumColumn<Contribution> contributions = new EnumColumn<>(Contribution.values());
  private final IntColumn originals = new IntColumn();
  private final BitSet copies = new BitSet();
  private final BitSet borrowing = new BitSet();
  private final BitSet locked = new BitSet();

  private final Variants variants;

  PageJudge(Kinds kinds, RecentRows rows, boolean followsNofollow) {
    this.kinds = kinds;
    this.rows = rows;
    this.followsNofollow = followsNofollow;
    this.owners = new Owners(kinds, rows);
    this.variants = new Variants(rows, key -> originalIfCopy(firsts.get(key)));
  }

  Contribution contribution(int id) {
    return contributions.get(id);
  }

  /** Returns the page that a page adds nothing to, or is a copy of; 0 if none is known. */
  int original(int id) {
    return originals.get(id);
  }

  boolean isCopy(int id) {
    return copies.get(id);
  }

  /** Returns whether another page owns most of a page's text. */
  boolean isBorrowing(int id) {
    return borrowing.get(id);
  }

  /** Returns whether a page has nothing but a password form. */
  boolean isLocked(int id) {
    return locked.get(id);
  }

  /** Returns whether a page is another one sorted or filtered. */
  boolean isFiltered(int id) {
    return variants.filtersOf(id) > 0;
  }

  /** Returns whether it has several sorts or filters. */
  boolean isMixed(int id) {
    return variants.filtersOf(id) > 1;
  }

  /**
   * Judges a page, and remembers the outcome.
   *
   * @param first false if the page is judged again, now that more of the site is known
   */
  Contribution judge(Arrival page, boolean first) {
    originals.set(page.id(), 0);
    variants.note(page, 0);
    copies.clear(page.id());
    locked.clear(page.id());
    Contribution contribution = ofAnswer(page, first);
    contributions.set(page.id(), contribution);
    return contribution;
  }

  private Contribution ofAnswer(Arrival page, boolean first) {
    Row row = page.row();
    Answer answer = row.answer();
    Content content = answer.content();
    if (answer.location() != null || answer.redirectTarget() != 0) {
      // An action sends the visitor back, or to a login form.
      return answer.isTemporaryRedirect() || answer.redirectTarget() == page.parentId()
          ? Contribution.NOTHING
          : Contribution.UNKNOWN;
    }
    if (content == null) {
      // The owner should hear of every broken link, and an outage will pass.
      boolean refused =
          row.fault() == null
              && !answer.isSoft404()
              && !FetchResult.HttpError.isGone(answer.status());
      return refused ? Contribution.NOTHING : Contribution.UNKNOWN;
    }
    if (!content.isHtml()) {
      return MediaTypes.isListable(content.mediaType())
          ? Contribution.CONTENT
          : Contribution.NOTHING;
    }
    boolean noindex = row.directives().noindex() != null;
    if (noindex && row.directives().nofollow() && !followsNofollow) {
      return Contribution.NOTHING;
    }
    PageFacts facts = content.facts();
    if (!facts.digest().isKnown()) {
      return Contribution.UNKNOWN;
    }
    boolean listable = !noindex && answer.links().first(LinkKind::isCanonical) == 0;
    firsts.first(page.url().key(), page.id());
    int twin = twinOf(page, facts, listable);
    if (twin != page.id()) {
      copies.set(page.id());
      originals.set(page.id(), twin);
      locked.set(page.id(), locked.get(twin));
      return Contribution.NOTHING;
    }
    Contribution contribution = ofContent(page, facts, listable, first);
    // All that an empty script shell can show is that it has another page's title.
    boolean shell = facts.digest().identity() == 0 && facts.mostlyScript();
    boolean namesake =
        original(page.id()) != 0
            && !rows.get(original(page.id())).url().path().equals(row.url().path());
    if (shell && !contribution.adds() && !namesake && (page.vouched() || !page.continues())) {
      originals.set(page.id(), 0);
      return Contribution.UNKNOWN;
    }
    return contribution;
  }

  /**
   * Returns the first page that is identical to this one, which may be this one. A page that a site
   * serves under any path below it names other images each time, if their addresses are relative.
   */
  private int twinOf(Arrival page, PageFacts facts, boolean listable) {
    Row parent = page.parent();
    Content above = parent == null ? null : parent.content();
    if (parent != null
        && above != null
        && above.facts().fingerprint().bytes() == facts.fingerprint().bytes()
        && page.row().url().path().startsWith(parent.url().directory())
        && page.url().narrows(UrlParts.of(parent.url()))) {
      return originalIfCopy(parent.id());
    }
    long identity = facts.digest().identity();
    int twin =
        identity == 0
            ? page.id()
            : firsts.first(Long.hashCode(identity) + (listable ? 0 : 1), page.id());
    boolean same = twin == page.id() || Arrival.digestOf(rows.get(twin)).identity() == identity;
    return same ? twin : page.id();
  }

  private int originalIfCopy(int id) {
    return copies.get(id) ? originals.get(id) : id;
  }

  private Contribution ofContent(Arrival page, PageFacts facts, boolean listable, boolean first) {
    int id = page.id();
    PageDigest digest = facts.digest();
    owners.describe(id, digest);
    owners.rank(id, listable ? Owners.Rank.PAGE : Owners.Rank.UNLISTABLE);
    int base = variants.baseOf(page, digest);
    PageDigest baseDigest = base == 0 ? PageDigest.NONE : Arrival.digestOf(rows.get(base));
    Subject subject = Subject.of(page, kinds.siteTitles, baseDigest, titleWords);
    // What a sort or a filter adds to a title is no subject, and neither is a mix of known words.
    boolean hasSubject =
        subject.hash() != 0
            && (base == 0
                || (subject.worded() && (variants.filtersOf(base) == 0 || subject.newWord())));
    int namesake = hasSubject ? owners.claimSubject(subject.hash(), page) : 0;
    boolean ownSubject = namesake == id;
    int original = ownSubject ? 0 : base != 0 ? base : isViewOf(namesake, page) ? namesake : 0;
    variants.note(page, base);
    if (listable && original != 0) {
      owners.rank(
          id,
          base == 0
              ? Owners.Rank.NAMESAKE
              : isFiltered(id) ? Owners.Rank.VARIANT : Owners.Rank.FURTHER_PAGE);
    }

    OwnShare own = new OwnShare(id, original, digest, owners, first);
    if (listable && base == 0 && own.hasPassage()) {
      owners.rank(id, Owners.Rank.PAGE);
    }
    if (asksForPassword(page, facts)
        && !own.hasMuchOwnProse()
        && own.of(PageDigest.Feature.IMAGE) == 0) {
      locked.set(id);
      return Contribution.NOTHING;
    }
    // A number is no subject if the page with the same text has it in its address.
    int lender = own.lender();
    borrowing.set(id, lender != 0);
    if (!subject.named() && original == 0 && isViewOf(lender, page) && isAbout(page, lender)) {
      ownSubject = false;
      original = lender;
    }
    // A variant that lists other items differs in their prices and dates, which are not its own.
    boolean otherItems = base != 0 && digest.links() != baseDigest.links();
    boolean record = own.of(PageDigest.Feature.FIGURE) >= FIGURES_OF_A_RECORD && !otherItems;
    boolean ownText =
        original != 0
            ? own.hasPassage()
            : own.of(PageDigest.Feature.PROSE)
                    + own.of(PageDigest.Feature.LABEL)
                    + own.of(PageDigest.Feature.OUTSIDE_LINK)
                > 0;
    if (ownText
        || record
        || own.of(PageDigest.Feature.IMAGE) > 0
        || (ownSubject && subject.worded())) {
      return Contribution.CONTENT;
    }
    Contribution named = ownSubject ? ofName(page, subject, own) : Contribution.NOTHING;
    if (named != Contribution.NOTHING) {
      return named;
    }
    original = original != 0 || page.url().isFile() ? original : lender;
    originals.set(id, original);
    return otherItems ? Contribution.NOTHING : ofRepeat(page, original, own);
  }

  /** For a page whose subject only echoes its address, as a tag's and a search's do. */
  private Contribution ofName(Arrival page, Subject subject, OwnShare own) {
    // A search has its words in the query, and any words will do.
    boolean query = !page.url().parameters().isEmpty();
    boolean newName =
        query
            ? subject.newNumber() && (page.step() || !page.continues())
            : subject.newNumber() || subject.newWord();
    if (newName && own.prose() != 0 && firsts.first(own.prose(), page.id()) == page.id()) {
      return Contribution.CONTENT;
    }
    Contribution before = contribution(page.parentId());
    boolean afterName = before == Contribution.NAME || before == Contribution.NEW_NAME;
    if (page.vouched() || (!page.continues() && (newName || !afterName))) {
      return Contribution.NAME;
    }
    return newName ? Contribution.NEW_NAME : Contribution.NOTHING;
  }

  /** For a page that has no subject and no text of its own. */
  private Contribution ofRepeat(Arrival page, int original, OwnShare own) {
    if (page.url().isFile() && original == 0 && (page.vouched() || !page.continues())) {
      // Someone has made each file, such as an index of nothing but links.
      return Contribution.NAME;
    }
    if (!page.step() || isMixed(page.id()) || UrlShape.isPaginated(page.row().url())) {
      return Contribution.NOTHING;
    }
    if (own.of(PageDigest.Feature.FIGURE) > 0) {
      return Contribution.NEW_NAME;
    }
    return Arrival.digestOf(page.row()).wording() == Arrival.digestOf(page.parent()).wording()
        ? Contribution.NOTHING
        : Contribution.VARIATION;
  }

  /** Pages of one kind may share a title, and so may files. */
  private boolean isViewOf(int other, Arrival page) {
    return other != 0 && kinds.of(other).number != page.kind().number && !page.url().isFile();
  }

  private boolean isAbout(Arrival page, int other) {
    UrlParts address = UrlParts.of(rows.get(other).url());
    return page.url().sharesIdWith(address);
  }

  /** A login box that the page before has too is the template's. */
  private static boolean asksForPassword(Arrival page, PageFacts facts) {
    Content before = page.parent() == null ? null : page.parent().content();
    return facts.passwordField()
        && facts.digest().isBrief()
        && before != null
        && !before.facts().passwordField();
  }
}
