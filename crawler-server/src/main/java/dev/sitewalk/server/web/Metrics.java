package dev.sitewalk.server.web;

import dev.sitewalk.server.schedule.Scheduler;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.SiteStatus;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;

/** {@code /metrics}, for Prometheus. A site has no sample of what it has not had yet. */
record Metrics(Scheduler scheduler) implements Handler {
  @Override
  public void handle(Context request) throws IOException {
    var listed = gauge("sitewalk_listed_urls", "URLs in the site's sitemap.");
    var problems = gauge("sitewalk_problems", "Findings that call for a fix.");
    var success =
        gauge("sitewalk_last_success_timestamp_seconds", "When the sitemap was last published.");
    var duration = gauge("sitewalk_last_round_duration_seconds", "How long the last round took.");
    var failing = gauge("sitewalk_failing", "1 if the last round failed or was refused.");
    var failures =
        CounterSnapshot.builder()
            .name("sitewalk_failures")
            .help("Rounds that have failed or been refused.");
    for (SiteView view : scheduler.sites()) {
      Labels labels = Labels.of("id", view.site().id(), "site", view.site().url());
      SiteStatus status = view.status();
      failures.dataPoint(
          CounterSnapshot.CounterDataPointSnapshot.builder()
              .labels(labels)
              .value((double) status.failures())
              .build());
      if (status.published() != null) {
        add(listed, labels, status.published().listed());
        add(problems, labels, status.published().problems());
        add(success, labels, status.published().at() / 1000.0);
      }
      if (status.last() != null) {
        add(duration, labels, (status.last().ended() - status.last().began()) / 1000.0);
        add(failing, labels, status.last().outcome().isFailure() ? 1 : 0);
      }
    }
    request.contentType(PrometheusTextFormatWriter.CONTENT_TYPE);
    PrometheusTextFormatWriter.create()
        .write(
            request.outputStream(),
            MetricSnapshots.of(
                listed.build(),
                problems.build(),
                success.build(),
                duration.build(),
                failing.build(),
                failures.build()));
  }

  private static GaugeSnapshot.Builder gauge(String name, String help) {
    return GaugeSnapshot.builder().name(name).help(help);
  }

  private static void add(GaugeSnapshot.Builder gauge, Labels labels, double value) {
    gauge.dataPoint(
        GaugeSnapshot.GaugeDataPointSnapshot.builder().labels(labels).value(value).build());
  }
}
