package dev.sitewalk.internal.visit;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.History;
import dev.sitewalk.internal.store.Row;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One request's outcome, on its way from a worker to the store.
 *
 * @param before the URL and what was known of it
 * @param page the body, read; null unless the result is a 200
 * @param stated the date that the server or the page gives, if it can be believed
 */
public record Visit(
    Row before,
    FetchResult result,
    @Nullable ParsedPage page,
    History.@Nullable Lastmod stated,
    Instant at) {}
