package dev.sitewalk.result;

import dev.sitewalk.text.Message;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Finding} on one of the pages that it concerns.
 *
 * @param source the page that holds the link, or that is like {@code url}; null if there is none
 * @param link how the source holds it, if a link or an image is at fault
 * @param status null unless the run was an audit
 */
public record Problem(
    Finding.Kind kind,
    String url,
    @Nullable String source,
    @Nullable PageLink link,
    Message detail,
    Finding.@Nullable Status status) {}
