package dev.sitewalk.result;

import dev.sitewalk.text.Message;

/**
 * A page that a run added to the sitemap, changed or removed.
 *
 * @param title the last that it was known by, or empty text
 * @param cause what was edited, or why it left; empty if there is nothing to say
 */
public record ChangedPage(String url, Change change, String title, Message cause) {}
