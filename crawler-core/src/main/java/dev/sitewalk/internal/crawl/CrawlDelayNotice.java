package dev.sitewalk.internal.crawl;

import dev.sitewalk.internal.fetch.RobotsTxt;
import dev.sitewalk.internal.graph.LinkGraph;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says how long a crawl will take, where robots.txt asks for a second or more between requests. */
final class CrawlDelayNotice {
  private CrawlDelayNotice() {}

  static Optional<Message> of(LinkGraph graph, RobotsTxt robots, @Nullable PageUrl startPage) {
    Duration delay = robots.crawlDelay();
    if (startPage == null
        || graph.options().ignoreRobots()
        || graph.options().folder() != null
        || delay.toSeconds() < 1) {
      return Optional.empty();
    }
    long pages =
        graph
            .store()
            .row(graph.store().find(startPage))
            .answer()
            .links()
            .targets()
            .filter(target -> graph.scope().refusal(target) == null)
            .count();
    return Optional.of(
        Message.of(
            "robots.txt asks for a Crawl-delay of ",
            Words.duration(delay),
            ": the start page's ",
            Words.count(pages, "link"),
            " will take ",
            Words.duration(delay.multipliedBy(pages)),
            ", and every 1,000 pages ",
            Words.duration(delay.multipliedBy(1000)),
            ". If the site is yours, ",
            Setting.IGNORE_ROBOTS,
            " with ",
            Setting.DELAY,
            " sets your own pace."));
  }
}
