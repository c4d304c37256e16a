package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.sitemap.W3cDate;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A body, read.
 *
 * @param statedDates when the page says that it changed, the preferred statement first
 * @param blocks its content
 * @param lang the language that it declares, or nothing
 * @param parts its content as later versions are compared with it
 * @param outline null unless the crawl is an audit
 */
public record ParsedPage(
    PageFacts facts,
    List<Link> links,
    List<W3cDate> statedDates,
    List<Block> blocks,
    String lang,
    Parts parts,
    @Nullable Outline outline) {
  public ParsedPage withParts(Parts parts) {
    return new ParsedPage(facts, links, statedDates, blocks, lang, parts, outline);
  }

  /** Returns what would be its own if the text in these slots were passed over. */
  public OwnText ownTextWithout(PageUrl url, Set<Integer> slots) {
    return OwnTextScan.of(url, blocks, CalendarWords.of(lang), slots, facts.fingerprint().text());
  }
}
