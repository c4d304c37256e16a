package dev.sitewalk.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.internal.url.PageUrl;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SamplingTest {
  @Test
  void onceARuleIsBorneOutEverFewerSamplesAreTaken() {
    Sampling sampling = new Sampling(5);
    List<Integer> taken = new ArrayList<>();
    for (int id = 1; id <= 100; id++) {
      if (sampling.refusesNext()) {
        sampling.refuse();
      } else {
        sampling.take(id);
        sampling.count(sampling.finish(id));
        taken.add(id);
      }
    }
    assertThat(taken).containsExactly(1, 2, 3, 4, 5, 8, 16, 32, 64);
  }

  @Test
  void itWaitsForSamplesThatMayBeEnough() {
    Sampling sampling = new Sampling(2);
    sampling.take(1);
    assertThat(sampling.isWaiting()).isFalse();
    sampling.take(2);
    assertThat(sampling.isWaiting()).isTrue();
    assertThat(sampling.refusesNext()).isFalse();
  }

  @Test
  void aDeadEndsFamiliesDifferInOneValueOrOneSegment() {
    assertThat(
            DeadEndRule.familiesOf(PageUrl.ofNormalised("https://example.com/w/cite/?op=a&of=b")))
        .containsExactly(
            "/w/cite/?op=*&of=b", "/w/cite/?op=a&of=*", "/w/*/?op=a&of=b", "/*/cite/?op=a&of=b");
  }
}
