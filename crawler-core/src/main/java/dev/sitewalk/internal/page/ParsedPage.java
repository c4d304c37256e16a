package dev.sitewalk.internal.page;

import dev.sitewalk.sitemap.W3cDate;
import java.util.List;

/**
 * A body, read.
 *
 * @param statedDates when the page says that it changed, the preferred statement first
 */
public record ParsedPage(PageFacts facts, List<Link> links, List<W3cDate> statedDates) {}
