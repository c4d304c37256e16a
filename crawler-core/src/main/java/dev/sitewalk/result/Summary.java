package dev.sitewalk.result;

import java.util.List;
import java.util.Map;

/**
 * A crawl in numbers.
 *
 * @param listed how many URLs the sitemap holds
 * @param leftOut how many URLs each reason kept out, commonest first
 * @param failed how many pages could not be fetched, whether or not they stay listed on older facts
 * @param added listed URLs that the last published sitemap lacked
 * @param changed listed URLs whose content changed since then
 * @param removed URLs of the last published sitemap that are no longer listed
 * @param warnings likely mistakes of the site, and other things that its owner should read
 */
public record Summary(
    int listed,
    Map<Reason, Integer> leftOut,
    int failed,
    int added,
    int changed,
    int removed,
    List<String> warnings) {}
