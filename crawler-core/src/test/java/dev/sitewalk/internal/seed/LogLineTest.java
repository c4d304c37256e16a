package dev.sitewalk.internal.seed;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogLineTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "203.0.113.9 10.0.0.1 - - [1/Jan/2025:00:00:00 +0000] \"GET /a HTTP/1.1\" 200 5",
        "203.0.113.9, 198.51.100.1, 10.0.0.1 - - [1/Jan/2025:00:00:00 +0000] \"GET /a HTTP/1.1\" 200 5",
        "- 203.0.113.9 - - [1/Jan/2025:00:00:00 +0000] \"GET /a HTTP/1.1\" 200 5",
        "{\"request\":{\"remote_ip\":\"10.0.0.1\",\"method\":\"GET\",\"uri\":\"/a\",\"headers\":{\"X-Forwarded-For\":[\"203.0.113.9, 10.0.0.2\"]}},\"status\":200}"
      })
  void theClientIsTheForwardedAddress(String line) {
    assertThat(LogLine.parse(line)).isEqualTo(new LogLine(null, "203.0.113.9", "GET", "/a", 200));
  }
}
