package dev.sitewalk.internal.page;

import java.util.List;

/**
 * What a page has of its own: its title, texts and images, less its links, the words of its
 * address, and dates.
 *
 * @param hash of all that, in any order
 * @param blocks a hash of each piece, without numbers; none if there are too many to judge the page
 *     by
 * @param dates a hash of the dates that were left out, or 0 if there were none
 * @param figures whether it has numbers that are neither dates nor in its address
 * @param listLike whether links make up much of its text
 * @param brief whether its text is hardly more than a caption
 * @param values hashes of a few of its dates, and of figures that are no mere counts, each with the
 *     words before it
 * @param spansYears whether its dates lie years apart, as a life's do and a calendar page's do not
 */
public record OwnText(
    long hash,
    List<Integer> blocks,
    int dates,
    boolean figures,
    boolean listLike,
    boolean brief,
    List<Integer> values,
    boolean spansYears) {}
