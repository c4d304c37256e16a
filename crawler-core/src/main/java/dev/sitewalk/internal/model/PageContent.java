package dev.sitewalk.internal.model;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import java.util.List;

/**
 * What a visitor sees of a page.
 *
 * @param lang the language that it declares, or nothing
 */
public record PageContent(Site site, PageUrl url, String lang, List<Block> blocks) {}
