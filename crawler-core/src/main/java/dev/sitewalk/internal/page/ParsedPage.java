package dev.sitewalk.internal.page;

import dev.sitewalk.sitemap.W3cDate;
import java.util.List;

/**
 * A body, read.
 *
 * @param statedDates when the page says that it changed, the preferred statement first
 * @param blocks its content
 * @param awaitsScript whether its markup has a place for a script to fill, or too little to be even
 *     a message
 */
public record ParsedPage(
    PageFacts facts,
    List<Link> links,
    List<W3cDate> statedDates,
    List<Block> blocks,
    boolean awaitsScript) {}
