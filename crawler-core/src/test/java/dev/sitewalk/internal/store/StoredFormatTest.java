package dev.sitewalk.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.sitemap.Extension;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import okhttp3.Headers;
import org.junit.jupiter.api.Test;

/**
 * Pins format 1. If this fails, users' state would be misread: raise {@link Database#FORMAT} and
 * write a migration.
 */
class StoredFormatTest {
  private static final String PAGE =
      "<html lang=en><title>Tea</title><meta name=robots content=nofollow><link rel=alternate hreflang=de href=/de><meta property=article:published_time content=2024-06-01><main>Open 5 May 2024, item 77 <a href=/a>a</a><img src=t.jpg><video src=v.mp4></video></main>";
  private static final String STORED =
      """
      A4CL0rsGyAEDL3gB2vKu5A8KdGV4dC9odG1sBCJlIgVkYXRlAAAEVGVhAAFjYSKeN2N/EB4NFXnoMjiCjja/ObCpUr
      lqWYLqiaeQbhxqgyvGK9IjA9WGpKIOAKD58/cGAAAAAAEUaHR0cDovL2EudGVzdC90LmpwZwEDZGURaHR0cDovL2Eu
      dGVzdC9kZQEBBFRlYQEUaHR0cDovL2EudGVzdC92Lm1wNAEAAQEDZW6AyemyBgEEVGVhAYCL0rsGAAVTRUVOAgEBgK
      MFAAIIEAH3AwlIVFRQIDUwM4CL0rsGAHR98Mc=
      """;

  @Test
  void aPageIsHashedAndEncodedAsFormatOneDid() throws Exception {
    PageUrl url = PageUrl.parse("http://a.test/?a=1&b=2");
    PageParser parser =
        new PageParser(
            new Site(url.resolve("/"), null, List.of()), false, Extensions.of(Extension.values()));
    ParsedPage page =
        parser.parse(
            url, new FetchResult.Ok(Headers.of(), "text/html", Body.of(PAGE.getBytes(UTF_8))));
    Instant now = Instant.parse("2025-01-01T00:00:00Z");
    History history = History.first(null).changed(Duration.ofDays(1), null, now, 2);
    try (CrawlStore store = CrawlStore.temporary()) {
      PageRecord record =
          new PageRecord(
              3,
              now,
              200,
              "/x",
              new PageRecord.Content(
                  parser.signature(),
                  "text/html",
                  "\"e\"",
                  "date",
                  Directives.NONE,
                  page.facts(),
                  history),
              store.intern(page.links()),
              new PageRecord.Fault(503, "HTTP 503", now),
              null);
      assertThat(Base64.getEncoder().encodeToString(RecordCodec.encode(record)))
          .isEqualTo(STORED.replace("\n", ""));
      assertThat(RecordCodec.decode(RecordBuffer.open(Base64.getMimeDecoder().decode(STORED))))
          .usingRecursiveComparison()
          .isEqualTo(record);
    }
  }

  @Test
  void aFlippedBitIsNoticed() {
    byte[] bytes = Base64.getMimeDecoder().decode(STORED);
    bytes[40] ^= 1;
    assertThat(RecordBuffer.open(bytes)).isNull();
  }
}
