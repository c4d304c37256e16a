package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.ScopeCache;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.result.Reason;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Gives a page the verdict and the marks that its own facts call for, before other pages are taken
 * into account.
 */
public final class PageClassifier implements BiConsumer<Row, Verdicts> {
  private final Scope scope;
  private final RobotsTxt googlebot;
  private final ScopeCache scopeCache;
  private final int run;
  private final int publishedRun;

  /** A page has changed if a run after {@code publishedRun} saw it change. */
  public PageClassifier(SiteRules rules, ScopeCache scopeCache, int run, int publishedRun) {
    this.scope = rules.scope();
    this.googlebot = rules.robots().forGooglebot();
    this.scopeCache = scopeCache;
    this.run = run;
    this.publishedRun = publishedRun;
  }

  @Override
  public void accept(Row row, Verdicts verdicts) {
    int id = row.id();
    Answer answer = row.answer();
    Reason reason = Indexability.of(row, scope);
    Content content = answer.content();
    int canonical =
        content != null && content.facts().unusableCanonical() != null
            ? 0
            : answer.links().first(LinkKind::isCanonical);
    if (reason == Reason.REDIRECT) {
      verdicts.setRedirect(id, answer.redirectTarget());
    } else if (reason == null && canonical != 0) {
      verdicts.setCanonical(id, canonical);
    } else {
      verdicts.set(id, reason);
    }
    verdicts.markIf(
        id, Mark.FAILING, row.fault() != null && requireNonNull(row.record()).run() == run);
    if (reason == null) {
      PageFacts facts = requireNonNull(answer.content()).facts();
      markDate(row, verdicts);
      verdicts.markIf(id, Mark.CANONICAL_ON_TWIN, facts.canonicalTwin() != null);
      verdicts.markIf(id, Mark.BAD_CANONICAL, facts.unusableCanonical() != null);
      verdicts.markIf(id, Mark.CANONICAL_OUTSIDE_HEAD, facts.canonicalOutsideHead());
      verdicts.markIf(id, Mark.BARRED_TO_GOOGLEBOT, !googlebot.allows(row.url()));
      verdicts.markIf(id, Mark.TRANSLATED, answer.links().first(LinkKind::isAlternate) != 0);
      verdicts.markIf(id, Mark.UNFILLED, facts.isUnfilled());
      verdicts.markIf(id, Mark.SHELL, facts.mostlyScript() && !linksIntoSite(answer.links()));
    }
  }

  /** Gives a page the marks that its history calls for. */
  public void markDate(Row row, Verdicts verdicts) {
    verdicts.unmark(row.id(), Mark.CHANGED);
    verdicts.unmark(row.id(), Mark.DATED);
    verdicts.markIf(row.id(), Mark.CHANGED, row.history().changedIn() > publishedRun);
    verdicts.markIf(row.id(), Mark.DATED, row.history().lastmod() != null);
  }

  private boolean linksIntoSite(Links links) {
    return IntStream.range(0, links.size())
        .anyMatch(
            i ->
                !links.kind(i).costsNoClick()
                    && scopeCache.refusal(links.target(i)) != Reason.OUT_OF_SCOPE);
  }
}
