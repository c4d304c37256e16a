package dev.sitewalk.result;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The last sitemap that was published in one place.
 *
 * @param file its main file; null if it was published by version 0.1, which did not record that
 * @param run the number of the run that it shows
 */
public record PublishedSitemap(@Nullable Path file, int run, int urls) {}
