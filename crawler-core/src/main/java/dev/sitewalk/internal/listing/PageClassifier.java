package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.ScopeCache;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.page.LinkKind;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.store.Links;
import dev.sitewalk.internal.store.PageRecord;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.result.Reason;
import dev.sitewalk.sitemap.SitemapEntry;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The verdict that a page's own facts call for, before other pages are taken into account. */
public final class PageClassifier implements BiConsumer<Row, Verdicts> {
  private final Scope scope;
  private final RobotsTxt googlebot;
  private final ScopeCache scopeCache;
  private final int run;
  private final int edition;

  public PageClassifier(SiteRules rules, ScopeCache scopeCache, int run, int edition) {
    this.scope = rules.scope();
    this.googlebot = rules.robots().forGooglebot();
    this.scopeCache = scopeCache;
    this.run = run;
    this.edition = edition;
  }

  @Override
  public void accept(Row row, Verdicts verdicts) {
    int id = row.id();
    PageRecord record = requireNonNull(row.record());
    Reason reason = reason(row.url(), record);
    int canonical = record.links().first(LinkKind::isCanonical);
    verdicts.set(id, reason == null && canonical != 0 ? Reason.CANONICAL : reason);
    verdicts.relate(
        id, reason == Reason.REDIRECT ? record.redirectTarget() : reason == null ? canonical : 0);
    verdicts.markIf(id, Mark.FAILING, record.fault() != null && record.run() == run);
    PageRecord.Content content = record.content();
    if (reason == null && content != null) {
      PageFacts facts = content.facts();
      verdicts.markIf(id, Mark.CHANGED, content.history().changedIn() == edition);
      verdicts.markIf(id, Mark.DATED, content.history().lastmod() != null);
      verdicts.markIf(id, Mark.CANONICAL_ON_TWIN, facts.canonicalTwin() != null);
      verdicts.markIf(id, Mark.BAD_CANONICAL, facts.unusableCanonical() != null);
      verdicts.markIf(id, Mark.CANONICAL_OUTSIDE_HEAD, facts.canonicalOutsideHead());
      verdicts.markIf(id, Mark.BARRED_TO_GOOGLEBOT, !googlebot.allows(row.url()));
      verdicts.markIf(id, Mark.SHELL, facts.mostlyScript() && !linksIntoSite(record.links()));
    }
  }

  private @Nullable Reason reason(PageUrl url, PageRecord record) {
    PageRecord.Content content = record.content();
    if (record.location() != null || record.redirectTarget() != 0) {
      return Reason.REDIRECT;
    }
    if (content == null) {
      return record.fault() != null ? Reason.FAILED : Reason.HTTP_ERROR;
    }
    if (!MediaTypes.isListable(content.mediaType())) {
      return Reason.MEDIA_TYPE;
    }
    if (content.directives().noindex() != null) {
      return Reason.NOINDEX;
    }
    // Only the start page gets here without the scope's consent.
    Reason refusal =
        url.toString().length() > SitemapEntry.MAX_URL_LENGTH || scope.exclusion(url) != null
            ? scope.refusal(url)
            : null;
    return refusal != null ? refusal : scope.unlisting(url) != null ? Reason.UNLISTED : null;
  }

  private boolean linksIntoSite(Links links) {
    return IntStream.range(0, links.size())
        .anyMatch(
            i ->
                !links.kind(i).isFree()
                    && scopeCache.refusal(links.target(i)) != Reason.OUT_OF_SCOPE);
  }
}
