package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.sitemap.W3cDate;
import java.util.List;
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
    PageUrl url,
    PageFacts facts,
    List<Link> links,
    List<W3cDate> statedDates,
    List<Block> blocks,
    String lang,
    Parts parts,
    @Nullable Outline outline) {
  public ParsedPage withParts(Parts parts) {
    return new ParsedPage(url, facts, links, statedDates, blocks, lang, parts, outline);
  }

  ParsedPage withBlocks(List<Block> blocks) {
    return new ParsedPage(url, facts, links, statedDates, blocks, lang, parts, outline);
  }
}
