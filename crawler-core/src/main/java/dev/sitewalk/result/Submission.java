package dev.sitewalk.result;

import dev.sitewalk.text.Message;
import org.jspecify.annotations.Nullable;

/**
 * How telling a search engine ended.
 *
 * @param problem why URLs were refused; null if none were, though a quota may have held some back
 */
public record Submission(int sent, int pending, @Nullable Message problem) {}
