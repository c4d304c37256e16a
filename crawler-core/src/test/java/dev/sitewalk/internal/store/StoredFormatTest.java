package dev.sitewalk.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.page.Difference;
import dev.sitewalk.internal.page.Fingerprint;
import dev.sitewalk.internal.page.Hints;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.sitemap.Extension;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import okhttp3.Headers;
import org.junit.jupiter.api.Test;

/** Pins the stored records. If this fails, users' state would be misread. */
class StoredFormatTest {
  private static final String PAGE =
      "<html lang=en><title>Tea</title><meta name=robots content=nofollow><link rel=alternate hreflang=de href=/de><meta property=article:published_time content=2024-06-01><main>Open 5 May 2024, item 77 <a href=/a>a</a><img src=t.jpg><video src=v.mp4></video></main>";
  private static final String FORMAT_1 =
      """
      A4CL0rsGyAEDL3gB2vKu5A8KdGV4dC9odG1sBCJlIgVkYXRlAAAEVGVhAAFjYSKeN2N/EB4NFXnoMjiCjja/ObCpUr
      lqWYLqiaeQbhxqgyvGK9IjA9WGpKIOAKD58/cGAAAAAAEUaHR0cDovL2EudGVzdC90LmpwZwEDZGURaHR0cDovL2Eu
      dGVzdC9kZQEBBFRlYQEUaHR0cDovL2EudGVzdC92Lm1wNAEAAQEDZW6AyemyBgEEVGVhAYCL0rsGAAVTRUVOAgEBgK
      MFAAIIEAH3AwlIVFRQIDUwM4CL0rsGAHR98Mc=
      """;

  private static PageRecord written() {
    return Format1.decode(
        RecordBuffer.open(Base64.getMimeDecoder().decode(FORMAT_1)), edition -> edition);
  }

  /** If the hashes change, raise {@link Fingerprint#VERSION}. */
  @Test
  void aPageIsReadAndHashedAsRelease010Did() throws Exception {
    PageUrl url = PageUrl.parse("http://a.test/?a=1&b=2");
    CrawlSettings settings =
        CrawlSettings.of(
            CrawlOptions.from("http://a.test/")
                .extensions(Extensions.of(Extension.values()))
                .build());
    ParsedPage page =
        settings
            .parser(url.resolve("/"))
            .parse(
                url,
                new FetchResult.Ok(Headers.of(), "text/html", Body.of(PAGE.getBytes(UTF_8))),
                Hints.NONE);
    assertThat(written().answer().content().facts())
        .usingRecursiveComparison()
        .ignoringFields("fingerprint.gist", "digest", "synopsis")
        .isEqualTo(page.facts());
    assertThat(written().answer().content().reading() << 1)
        .isEqualTo(settings.reading(url.resolve("/")));
  }

  @Test
  void aRecordReadsBackWhole() {
    PageRecord record = written();
    Answer answer =
        RecordCodec.decodeAnswer(RecordBuffer.open(RecordCodec.encodeAnswer(record.answer())));
    assertThat(
            RecordCodec.decodeVisit(3, RecordBuffer.open(RecordCodec.encodeVisit(record)), answer))
        .usingRecursiveComparison()
        .isEqualTo(record);
    assertThat(record.history())
        .isEqualTo(
            History.first(null)
                .changed(
                    Duration.ofDays(1),
                    null,
                    Difference.NONE.asEdit(Instant.parse("2025-01-01T00:00:00Z")),
                    2)
                .withEdit(null));
  }

  @Test
  void aGroupCanGainAField() {
    RecordBuffer out = new RecordBuffer(1);
    byte[] stored = out.putGroup(() -> out.putNumber(300).putText("new")).putNumber(7).seal();
    RecordBuffer older = RecordBuffer.open(stored);
    assertThat(List.of(older.getGroup(older::getInt), older.getInt())).containsExactly(300, 7);
    RecordBuffer newer = RecordBuffer.open(stored);
    assertThat(
            newer.getGroup(
                () ->
                    List.of(
                        newer.getInt(),
                        newer.getText(),
                        newer.getHash(),
                        newer.getText(),
                        newer.getList(newer::getInt))))
        .isEqualTo(List.of(300, "new", 0L, "", List.of()));
    assertThat(List.of(newer.getInt(), newer.getInt())).containsExactly(7, 0);
  }

  @Test
  void aFlippedBitIsNoticed() {
    byte[] bytes = RecordCodec.encodeAnswer(written().answer());
    bytes[40] ^= 1;
    assertThat(RecordBuffer.open(bytes)).isNull();
  }
}
