package dev.sitewalk.internal.page;

import dev.sitewalk.internal.model.Block;
import dev.sitewalk.internal.model.PageContent;
import dev.sitewalk.internal.model.Parts;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.sitemap.W3cDate;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A body, read.
 *
 * @param robotsTags what each of its robots meta tags forbids
 * @param statedDates when the page says that it changed, the preferred statement first
 * @param parts its content as later versions are compared with it
 * @param outline null unless the crawl is an audit
 */
public record ParsedPage(
    PageContent content,
    PageFacts facts,
    Set<Directives> robotsTags,
    List<Link> links,
    List<W3cDate> statedDates,
    Parts parts,
    @Nullable Outline outline) {
  public PageUrl url() {
    return content.url();
  }

  public List<Block> blocks() {
    return content.blocks();
  }

  public ParsedPage withParts(Parts parts) {
    return new ParsedPage(content, facts, robotsTags, links, statedDates, parts, outline);
  }
}
