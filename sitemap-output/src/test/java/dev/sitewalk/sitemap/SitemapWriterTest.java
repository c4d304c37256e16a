package dev.sitewalk.sitemap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import crawlercommons.sitemaps.SiteMap;
import crawlercommons.sitemaps.SiteMapIndex;
import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.SiteMapURL;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SitemapWriterTest {
  private static final String SITE = "https://example.test/";

  @TempDir Path folder;

  @Test
  void isValidAndReadsBack() throws Exception {
    Instant modified = Instant.parse("2024-06-01T10:00:00Z");
    publish(
        options(),
        List.of(
            SitemapEntry.builder(SITE + "a?x=1&y='2'")
                .lastmod(W3cDate.of(modified))
                .changefreq(ChangeFrequency.DAILY)
                .priority(0.8)
                .build(),
            SitemapEntry.builder(SITE + "b")
                .lastmod(W3cDate.of(LocalDate.of(2021, 3, 4)))
                .priority(0.0001)
                .build()));

    validate("sitemap.xml", "sitemap.xsd");
    SiteMapURL first = ((SiteMap) parse("sitemap.xml")).getSiteMapUrls().iterator().next();
    assertThat(first.getUrl()).hasToString(SITE + "a?x=1&y='2'");
    assertThat(first.getLastModified().toInstant()).isEqualTo(modified);
    assertThat(first.getPriority()).isEqualTo(0.8);
    assertThat(read("sitemap.xml")).contains("<lastmod>2021-03-04</lastmod>");
  }

  @Test
  void splitsAtFiftyThousandUrls() throws Exception {
    publish(options(), pages(50_000, ""));
    assertThat(names()).containsExactly("sitemap.xml");

    publish(options(), pages(50_001, ""));
    validate("sitemap.xml", "siteindex.xsd");
    assertThat(((SiteMapIndex) parse("sitemap.xml")).getSitemaps())
        .map(part -> part.getUrl().toString())
        .containsExactly(SITE + "sitemap-part-1.xml", SITE + "sitemap-part-2.xml");
    assertThat(((SiteMap) parse("sitemap-part-2.xml")).getSiteMapUrls()).hasSize(1);
  }

  @Test
  void fillsAFileToFiftyMebibytes() throws Exception {
    publish(options(), pages(6000, "&".repeat(1990)));

    assertThat(Files.size(folder.resolve("sitemap-part-1.xml")))
        .isBetween(SitemapOptions.MAX_BYTES - 10_100, SitemapOptions.MAX_BYTES);
    validate("sitemap-part-2.xml", "sitemap.xsd");
  }

  @Test
  void leavesFilesAloneThatAreAlreadyRight() throws Exception {
    SitemapOptions all =
        options().withGzip().withFormats(EnumSet.allOf(Format.class)).withMaxUrlsPerFile(4);
    assertThat(publish(all, pages(9, "")).changed()).isTrue();
    Path part = folder.resolve("sitemap-part-1.xml.gz");
    Files.setLastModifiedTime(part, FileTime.fromMillis(0));

    assertThat(publish(all, pages(9, "")).changed()).isFalse();
    assertThat(publish(all, pages(10, "")).changed()).isTrue();
    assertThat(Files.getLastModifiedTime(part).toMillis()).isZero();
    assertThat(((SiteMap) parse("sitemap-part-3.xml.gz")).getSiteMapUrls()).hasSize(2);
  }

  @Test
  void removesItsOwnOldFilesAndNoOthers() throws Exception {
    Files.writeString(folder.resolve("sitemap-part-2.xml"), "mine");
    Files.writeString(
        folder.resolve(".sitewalk-999999999-1-%08x.tmp".formatted(options().name().hashCode())),
        "left by a killed run");
    publish(options().withMaxUrlsPerFile(1), pages(2, ""));
    assertThat(read("sitemap.xml")).contains("part-1", "part-3").doesNotContain("part-2");

    publish(options().withGzip(), pages(2, ""));
    assertThat(names()).containsExactly("sitemap-part-2.xml", "sitemap.xml.gz");
    assertThat(read("sitemap-part-2.xml")).isEqualTo("mine");
  }

  @Test
  void changesNothingUntilPublished() throws Exception {
    publish(options(), pages(1, ""));
    String before = read("sitemap.xml");
    try (SitemapWriter writer = SitemapWriter.open(options())) {
      writer.add(SitemapEntry.of(SITE + "other"));
      assertThat(writer.preview().changed()).isTrue();
    }
    assertThat(names()).containsExactly("sitemap.xml");
    assertThat(read("sitemap.xml")).isEqualTo(before);
  }

  @Test
  void refusesToReplaceTheSitesOwnHtmlPage() throws Exception {
    Files.writeString(folder.resolve("sitemap.html"), "<h1>Made by hand</h1>");
    assertThatThrownBy(() -> SitemapWriter.check(options().withFormats(Set.of(Format.HTML))))
        .hasMessageContaining("not written by sitewalk");
  }

  @Test
  void textIsOneUrlALine() throws Exception {
    Publication result =
        publish(options().withFormats(Set.of(Format.TXT)).withMaxUrlsPerFile(2), pages(3, "&"));
    assertThat(read("sitemap.txt")).isEqualTo(SITE + "p0?&\n" + SITE + "p1?&\n");
    assertThat(result.sitemapUrls())
        .containsExactly(SITE + "sitemap.txt", SITE + "sitemap-part-2.txt");
  }

  @Test
  void htmlGroupsBySectionAndKeepsTitlesAsText() throws Exception {
    publish(
        options().withFormats(Set.of(Format.HTML)),
        List.of(
            SitemapEntry.builder(SITE + "about").title("<script>\u0001").build(),
            SitemapEntry.of(SITE + "caf%C3%A9/menu"),
            SitemapEntry.builder(SITE + "zoo/").title("Zoo").build()));
    assertThat(read("sitemap.html"))
        .containsSubsequence(
            "Main pages", ">&lt;script&gt;<", ">Zoo<", ">café</h2>", ">/café/menu<");
  }

  @Test
  void htmlIsPagedWhenLarge() throws Exception {
    publish(options().withFormats(Set.of(Format.HTML)), pages(2001, ""));
    assertThat(read("sitemap.html")).contains("href=\"sitemap-part-3.html\"");
    assertThat(read("sitemap-part-3.html"))
        .containsOnlyOnce("</li>")
        .contains("Previous")
        .doesNotContain("Next");
  }

  @Test
  void writesTheExtensionsThatAreAskedFor() throws Exception {
    SitemapEntry rich =
        SitemapEntry.builder(SITE + "a")
            .images(List.of(SITE + "i.jpg"))
            .alternates(List.of(new Alternate("de", SITE + "de")))
            .videos(
                List.of(
                    new Video(SITE + "t.jpg", "t".repeat(200), "A & B", SITE + "v.mp4", null, 60)))
            .news(new NewsArticle("Daily", "en", W3cDate.of(LocalDate.of(2024, 1, 1)), "Headline"))
            .build();
    publish(options(), List.of(rich));
    assertThat(read("sitemap.xml")).doesNotContain("image", "video", "xhtml");

    publish(
        options().withExtensions(EnumSet.allOf(Extension.class)),
        List.of(rich, SitemapEntry.of(SITE + "b")));
    assertThat(((SiteMap) parse("sitemap.xml")).getSiteMapUrls().iterator().next().getAttributes())
        .hasSize(3);
    assertThat(read("sitemap.xml")).contains(">" + "t".repeat(99) + "…<").doesNotContain("news");
    assertThat(read("sitemap-news.xml"))
        .containsOnlyOnce("<url>")
        .contains("<news:title>Headline<");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/relative",
        "ftp://a.test/",
        SITE + "a b",
        SITE + "é",
        SITE + "50%",
        SITE + "a|b"
      })
  void refusesAnAddressThatIsNoValidLoc(String url) {
    assertThatThrownBy(() -> SitemapEntry.of(url)).isInstanceOf(IllegalArgumentException.class);
  }

  private SitemapOptions options() {
    return SitemapOptions.at(folder);
  }

  private static List<SitemapEntry> pages(int count, String query) {
    return IntStream.range(0, count)
        .mapToObj(i -> SitemapEntry.of(SITE + "p" + i + (query.isEmpty() ? "" : "?" + query)))
        .toList();
  }

  private static Publication publish(SitemapOptions options, List<SitemapEntry> entries)
      throws IOException {
    try (SitemapWriter writer = SitemapWriter.open(options)) {
      for (SitemapEntry entry : entries) {
        writer.add(entry);
      }
      return writer.publish();
    }
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  private Object parse(String name) throws Exception {
    SiteMapParser parser = new SiteMapParser();
    parser.enableExtensions();
    return parser.parseSiteMap(
        Files.readAllBytes(folder.resolve(name)), URI.create(SITE + name).toURL());
  }

  private void validate(String name, String schema) throws Exception {
    SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI)
        .newSchema(getClass().getResource("/com/redfin/sitemapgenerator/" + schema))
        .newValidator()
        .validate(new StreamSource(folder.resolve(name).toFile()));
  }

  @Test
  void textPartsGoWhenTheyAreOursAndStayWhenTheyAreNot() throws IOException {
    SitemapOptions text = options().withFormats(Set.of(Format.TXT)).withMaxUrlsPerFile(2);
    Path part = folder.resolve("sitemap-part-2.txt");
    publish(text, pages(5, ""));
    publish(text, pages(1, ""));
    assertThat(part).doesNotExist();
    assertThat(folder.resolve("sitemap-part-3.txt")).doesNotExist();

    Files.writeString(part, SITE + "zebra\n");
    publish(text, pages(1, ""));
    assertThat(publish(text, pages(3, "")).files()).doesNotContain(part).hasSize(2);
    assertThat(part).hasContent(SITE + "zebra");
  }

  @Test
  void aWriterThatWasSupersededCannotPublish() throws Exception {
    try (SitemapWriter stale = SitemapWriter.open(options());
        SitemapWriter neighbour =
            SitemapWriter.open(SitemapOptions.at(folder.resolve("other.xml")))) {
      stale.add(SitemapEntry.of(SITE));
      neighbour.add(SitemapEntry.of(SITE));
      stale.preview();
      SitemapWriter.cancelOthers(options());
      assertThatThrownBy(stale::publish).isInstanceOf(IOException.class);
      assertThat(neighbour.publish().files()).allMatch(Files::exists);
    }
    assertThat(folder.resolve("sitemap.xml")).doesNotExist();
  }
}
