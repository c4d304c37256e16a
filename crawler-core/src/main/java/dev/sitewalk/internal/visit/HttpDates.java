package dev.sitewalk.internal.visit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Instant;
import java.util.Optional;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Dates from headers. Parsing one costs as much as reading a small page, and a site sends the same
 * few again and again.
 */
public final class HttpDates {
  private static final Cache<String, Optional<Instant>> RECENT =
      Caffeine.newBuilder().maximumSize(256).executor(Runnable::run).build();

  private HttpDates() {}

  public static @Nullable Instant of(Headers headers, String name) {
    return parse(headers.get(name));
  }

  static @Nullable Instant parse(@Nullable String value) {
    return value == null || value.length() > 64
        ? null
        : RECENT
            .get(
                value,
                unused ->
                    Optional.ofNullable(
                        new Headers.Builder()
                            .addUnsafeNonAscii("Date", value)
                            .build()
                            .getInstant("Date")))
            .orElse(null);
  }
}
