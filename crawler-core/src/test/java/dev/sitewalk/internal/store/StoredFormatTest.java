package dev.sitewalk.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.listing.CrawlSettings;
import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.page.Directives;
import dev.sitewalk.internal.page.Hints;
import dev.sitewalk.internal.page.PageFacts;
import dev.sitewalk.internal.page.PageParser;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.page.Selection;
import dev.sitewalk.internal.text.Tokenizer;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.visit.Signature;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.result.Edit;
import dev.sitewalk.sitemap.Extension;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import okhttp3.Headers;
import okio.Buffer;
import org.junit.jupiter.api.Test;

/** Pins the stored records. If this fails, users' state would be misread. */
class StoredFormatTest {
  private static final String PAGE =
      "<html lang=en><title>Tea</title><meta name=robots content=nofollow><link rel=alternate hreflang=de href=/de><meta property=article:published_time content=2024-06-01><main>Open 5 May 2024, item 77 <a href=/a>a</a><img src=t.jpg><video src=v.mp4></video></main>";
  private static final String EVERY_KIND_OF_PART =
      """
      <html lang=en><title>Green tea | Shop</title><meta name=description content=Tea>
      <script type=application/ld+json>{"@type":"Product","name":"Tea","datePublished":"2024-01-01"}</script>
      <nav><a href=/>Home</a></nav><main><h1 id=top>Green tea</h1>
      <p>These leaves are picked by hand in early May 2024, steamed at once, and rolled while they are still warm.
      <p class=price>Price: €4.50<p class=views>Views: 1,234, posted 3 days ago, brews in 2.5 minutes at 12:30
      <p><a href='/buy?id=7&nonce=1'>about an hour</a> <a href=https://b.test/farm>The farm</a> <s>500 g</s> 緑茶 A1B2 /a/path
      <img src=//1.c.test/tea.png?ver=2><pre>if hot:&#10;  pour()</pre></main>
      """;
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

  private static ParsedPage parse(String html) throws Exception {
    PageUrl url = PageUrl.parse("http://a.test/?a=1&b=2");
    return settings()
        .parser(url.resolve("/"))
        .parse(
            url,
            new FetchResult.Ok(Headers.of(), "text/html", Body.of(html.getBytes(UTF_8))),
            Hints.NONE);
  }

  private static CrawlSettings settings() {
    return CrawlSettings.of(
        CrawlOptions.from("http://a.test/")
            .extensions(Extensions.of(Extension.values()))
            .audit(true)
            .build());
  }

  @Test
  void aPageIsReadAsRelease010Did() throws Exception {
    Content stored = written().answer().content();
    PageFacts facts = parse(PAGE).facts();
    assertThat(stored.facts())
        .usingRecursiveComparison()
        .ignoringFields("fingerprint", "digest", "synopsis")
        .isEqualTo(facts);
    assertThat(stored.facts().fingerprint().bytes()).isEqualTo(facts.fingerprint().bytes());
    assertThat(stored.reading() << 1)
        .isEqualTo(settings().reading(PageUrl.parse("http://a.test/")));
  }

  /**
   * If this fails, raise {@link Fingerprint#VERSION}, and give the new version its checksum here.
   */
  @Test
  void everyStoredHashKeepsItsMeaningWithinAVersion() throws Exception {
    ParsedPage page = parse(EVERY_KIND_OF_PART);
    assertThat(page.parts().list()).extracting(Part::kind).contains(Part.Kind.values());
    assertThat(Arrays.stream(page.facts().digest().features()).mapToObj(PageDigest.Feature::of))
        .contains(PageDigest.Feature.values());
    Headers headers = Headers.of("Content-Type", "application/pdf", "ETag", "\"x\"");
    Content content =
        new Content(
            settings().reading(page.url()),
            PageParser.servedAs(headers),
            "text/html",
            null,
            null,
            Directives.NONE,
            page.facts(),
            false,
            page.parts(),
            0);
    long document =
        settings()
            .parser(page.url())
            .parse(page.url(), new FetchResult.Ok(headers, "application/pdf", null), Hints.NONE)
            .facts()
            .fingerprint()
            .bytes();
    Buffer all =
        new Buffer()
            .write(RecordCodec.encodeAnswer(Answer.page(content, Links.NONE)))
            .write(OutlineCodec.encode(page.outline(), new int[] {0}))
            .writeLong(page.outline().hash())
            .writeLong(content.duplicateKey(page.url()))
            .writeLong(document)
            .writeLong(new Tokenizer("").read("No such key, request 4F2A91").wordingHash())
            .writeLong(Signature.place(page.url()))
            .writeInt(new Selection(List.of("main"), List.of(".views")).signature());
    assertThat(Fingerprint.VERSION + " " + all.md5().hex())
        .isEqualTo("4 d47528e7debc23a2e8b47dd856d68029");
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
                    new Edit(Instant.parse("2025-01-01T00:00:00Z"), false, 0, 0, 0, false),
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
