package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.numbered;
import static dev.sitewalk.testing.TestSite.prose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.CrawlListener;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Resuming, locking, damage and the shrink guard. */
class StateTest extends CrawlFixture {
  @BeforeEach
  void fortyPages() {
    site.page("/", numbered(40)).leaves(numbered(40));
  }

  private void interruptAfterThirty() {
    AtomicInteger fetched = new AtomicInteger();
    Crawler crawler =
        Crawler.of(options().http(http().concurrency(1).build()).build())
            .withListener(
                new CrawlListener() {
                  @Override
                  public void onFetched(String url, int status) {
                    if (fetched.incrementAndGet() == 30) {
                      Thread.currentThread().interrupt();
                    }
                  }
                });
    assertThatThrownBy(crawler::run).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void anInterruptedCrawlCarriesOn() {
    interruptAfterThirty();
    assertThat(crawl().listed()).hasSize(41);
    assertThat(site.asked()).hasSize(12);
  }

  @Test
  void aCrawlLeftForOverADayStartsAnew() {
    interruptAfterThirty();
    clock.advance(Duration.ofHours(25));
    crawl();
    assertThat(site.asked()).hasSize(41);
  }

  @Test
  void otherSettingsStartAnew() {
    interruptAfterThirty();
    crawl(options().exclude("/none"));
    assertThat(site.asked()).hasSize(41);
  }

  @Test
  void aSecondRunIsToldOfTheFirst() {
    try (Crawl first = Crawler.of(options().build()).run()) {
      assertThat(first.summary().listed()).isEqualTo(41);
      assertThatThrownBy(this::crawl).hasMessageContaining("already running");
    }
    assertThat(crawl().listed()).hasSize(41);
  }

  @Test
  void damagedStateIsSetAsideNotDeleted() throws IOException {
    crawl();
    byte[] bytes = Files.readAllBytes(database());
    Arrays.fill(bytes, bytes.length / 2, bytes.length, (byte) 0x55);
    Files.write(database(), bytes);
    assertThatThrownBy(this::crawl).hasMessageContainingAll("damaged", "fresh");

    assertThat(crawl(options().fresh(true)).listed()).hasSize(41);
    crawl(options().fresh(true));
    assertThat(Path.of(database() + ".unreadable-1")).hasBinaryContent(bytes);
  }

  @Test
  void newerStateIsNotTouched() throws SQLException {
    crawl();
    try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + database());
        Statement sql = db.createStatement()) {
      sql.execute("PRAGMA user_version = 99");
    }
    assertThatThrownBy(this::crawl).hasMessageContainingAll("newer sitewalk", "fresh");
  }

  @Test
  void aFreshRunThatCannotStartKeepsTheState() {
    crawl();
    site.on("/", TestSite.status(404));
    assertThatThrownBy(() -> crawl(options().fresh(true))).isInstanceOf(CrawlException.class);
    site.page("/", numbered(40));
    assertThat(crawl().summary().added()).isZero();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void stateIsPrivate() throws IOException {
    crawl();
    assertThat(Files.getPosixFilePermissions(database().getParent()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    assertThat(Files.getPosixFilePermissions(database()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void theGuardKeepsASitemapThatWouldLoseOverHalf() {
    String before = crawl().xml();
    Stream.of(numbered(21))
        .forEach(path -> site.on(path, html("<meta name=robots content=noindex>" + prose(path))));
    assertThatThrownBy(this::crawl).hasMessageContainingAll("21 of the 41", "noindex", "force");
    assertThat(sitemap()).hasContent(before);

    try (Crawl crawl = Crawler.of(options().build()).run()) {
      assertThat(crawl.forceSitemap(SitemapOptions.at(sitemap())).urls()).isEqualTo(20);
    }
  }

  @ParameterizedTest
  @CsvSource({"301, 40, true", "302, 40, false", "301, 4, false"})
  void theGuardAllowsPermanentMovesToPagesOfTheirOwn(int status, int targets, boolean allowed) {
    crawl();
    String[] moved =
        IntStream.range(0, targets).mapToObj(page -> "/new/" + page).toArray(String[]::new);
    site.page("/", moved).leaves(moved);
    IntStream.range(0, 40)
        .forEach(
            page ->
                site.on(
                    "/p" + page, TestSite.status(status, "Location: " + moved[page % targets])));
    if (allowed) {
      assertThat(crawl().listed()).hasSize(41);
    } else {
      assertThatThrownBy(this::crawl).hasMessageContaining("would lose");
    }
  }

  @ParameterizedTest
  @CsvSource({"10, true", "1, false"})
  void theGuardAllowsCopiesUnlessTheSiteHasBecomeOnePage(int texts, boolean allowed) {
    crawl();
    IntStream.range(0, 40)
        .forEach(page -> site.on("/p" + page, html(prose("text " + page % texts))));
    CrawlOptions.Builder withoutHistory = options().state(folder.resolve("other"));
    if (allowed) {
      assertThat(crawl(withoutHistory).listed()).hasSize(11);
    } else {
      assertThatThrownBy(() -> crawl(withoutHistory)).hasMessageContaining("would lose 39");
    }
  }

  @Test
  void theGuardAllowsOwnPatternsAndAnotherHostButNoTrial() {
    crawl();
    assertThatThrownBy(() -> crawl(options().maxPages(3))).hasMessageContaining("force");
    assertThat(crawl(options().publicUrl("https://example.test")).listed()).hasSize(41);
    assertThat(crawl(options().exclude("/p")).listed()).hasSize(1);
  }

  @Test
  void theGuardBlamesALimitForThePagesBehindIt() {
    site.page("/", "/hub").page("/hub", numbered(40));
    crawl();
    assertThatThrownBy(() -> crawl(options().maxPages(1)))
        .hasMessageContaining("40 not reached within the crawl's limit");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void theGuardReadsSplitAndPackedSitemapsOfAnyFormat(Format format) {
    SitemapOptions split =
        SitemapOptions.at(sitemap()).withFormats(Set.of(format)).withMaxUrlsPerFile(7).withGzip();
    try (Crawl crawl = Crawler.of(options().build()).run()) {
      crawl.writeSitemap(split);
    }
    try (Crawl crawl = Crawler.of(options().maxPages(3).build()).run()) {
      assertThatThrownBy(() -> crawl.writeSitemap(split)).hasMessageContaining("38 of the 41");
    }
  }

  @Test
  void aFreshRunThatIsRefusedOrFailsKeepsTheState() {
    crawl();
    site.page("/p1", "/p2");
    String dated = crawl().xml();
    site.page("/");
    for (int time = 0; time < 2; time++) {
      assertThatThrownBy(() -> crawl(options().fresh(true))).hasMessageContaining("would lose");
    }
    site.page("/", numbered(40));
    assertThat(crawl().xml()).isEqualTo(dated).contains("lastmod");
  }

  @Test
  void aFragmentNeverReplacesTheBackup() throws IOException {
    crawl();
    byte[] whole = Files.readAllBytes(database());
    site.page("/");
    for (int time = 0; time < 3; time++) {
      try (Crawl crawl = Crawler.of(options().fresh(true).build()).run()) {
        crawl.forceSitemap(SitemapOptions.at(sitemap()));
      }
    }
    assertThat(Path.of(database() + ".previous")).hasBinaryContent(whole);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aStateFolderThatExistsKeepsItsPermissions() throws IOException {
    Path webRoot =
        Files.setPosixFilePermissions(
            Files.createDirectory(folder.resolve("state")),
            PosixFilePermissions.fromString("rwxr-xr-x"));
    crawl();
    assertThat(Files.getPosixFilePermissions(webRoot))
        .isEqualTo(PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  @Test
  void aMissingTableIsDamageButABadStatementIsNot() throws SQLException {
    crawl();
    try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + database());
        Statement sql = db.createStatement()) {
      sql.execute(
          "CREATE TRIGGER bug BEFORE INSERT ON visit BEGIN SELECT RAISE(ABORT, 'a bug'); END");
      assertThatThrownBy(this::crawl).isInstanceOf(IllegalStateException.class);
      sql.execute("DROP TABLE inlink");
      assertThatThrownBy(this::crawl).hasMessageContaining("damaged");
    }
  }

  @Test
  void theGuardChecksEveryFormat() {
    SitemapOptions text = SitemapOptions.at(sitemap()).withFormats(Set.of(Format.TXT));
    try (Crawl crawl = Crawler.of(options().state(folder.resolve("other")).build()).run()) {
      crawl.writeSitemap(text);
    }
    try (Crawl crawl = Crawler.of(options().maxPages(3).build()).run()) {
      assertThatThrownBy(() -> crawl.writeSitemap(text.withFormats(Set.of(Format.XML, Format.TXT))))
          .hasMessageContainingAll("38 of the 41", "sitemap.txt");
    }
  }

  @Test
  void theGuardComparesAnEmptyFolderWithItsLastPublication() throws IOException {
    crawl();
    Files.delete(sitemap());
    assertThatThrownBy(() -> crawl(options().maxPages(3)))
        .hasMessageContainingAll("38 of the 41", "last sitemap published");
    assertThat(
            crawl(Crawler.of(options().maxPages(3).build()), folder.resolve("trial/sitemap.xml"))
                .summary()
                .removed())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/wp-sitemap-posts-1.xml", "/sitemap.xml?page=1"})
  void theGuardKeepsAnIndexWhosePartsItCannotRead(String part) throws IOException {
    Files.createDirectories(sitemap().getParent());
    Files.writeString(
        sitemap(),
        "<sitemapindex><sitemap><loc>" + site.origin() + part + "</loc></sitemap></sitemapindex>");
    assertThatThrownBy(this::crawl).hasMessageContaining("index of 1 sitemap that cannot be found");
  }

  @Test
  void textPartsOfAnotherSizeGoAndSomeoneElsesStay() throws IOException {
    SitemapOptions text = SitemapOptions.at(sitemap()).withFormats(Set.of(Format.TXT));
    Path foreign =
        Files.writeString(
            Files.createDirectories(text.folder()).resolve("sitemap-part-9.txt"),
            site.origin() + "/theirs\n");
    try (Crawl crawl = Crawler.of(options().build()).run()) {
      assertThat(crawl.writeSitemap(text.withMaxUrlsPerFile(15)).files()).hasSize(3);
      crawl.writeSitemap(text);
    }
    assertThat(text.folder().toFile().list())
        .containsExactlyInAnyOrder("sitemap.txt", foreign.getFileName().toString());
  }

  @Test
  void theGuardStartsAtFiveUrls() {
    site.page("/", numbered(4));
    crawl();
    assertThatThrownBy(() -> crawl(options().maxPages(2))).hasMessageContaining("3 of the 5");
  }
}
