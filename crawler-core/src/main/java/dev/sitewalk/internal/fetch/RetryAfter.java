package dev.sitewalk.internal.fetch;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** Reads {@code Retry-After}, in seconds or as a date. */
final class RetryAfter {

  private RetryAfter() {}

  /** Returns the pause, or null if none is stated or it is unreadable. */
  static @Nullable Duration of(Headers headers, Instant now) {
    String value = requireNonNullElse(headers.get(HttpClients.RETRY_AFTER), "");
    Duration pause;
    if (value.matches("\\d{1,9}")) {
      pause = Duration.ofSeconds(Long.parseLong(value));
    } else {
      Instant until = headers.getInstant(HttpClients.RETRY_AFTER);
      if (until == null) {
        return null;
      }
      // The server's own Date cancels any difference between its clock and ours.
      pause = Duration.between(requireNonNullElse(headers.getInstant("Date"), now), until);
    }
    return pause.isNegative() ? null : pause;
  }
}
