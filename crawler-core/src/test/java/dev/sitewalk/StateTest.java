package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.internal.store.CrawlStore;
import dev.sitewalk.internal.url.PageUrl;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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

  private Path database() {
    return CrawlStore.fileFor(folder.resolve("state"), PageUrl.parse(site.origin()));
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
    assertThatThrownBy(this::crawl).hasMessageContainingAll("damaged", "--fresh");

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
    assertThatThrownBy(this::crawl).hasMessageContainingAll("newer sitewalk", "--fresh");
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
  @org.junit.jupiter.api.condition.DisabledOnOs(org.junit.jupiter.api.condition.OS.WINDOWS)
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
        .forEach(path -> site.on(path, html("<meta name=robots content=noindex>")));
    assertThatThrownBy(this::crawl).hasMessageContainingAll("21 of the 41", "noindex", "--force");
    assertThat(sitemap()).hasContent(before);

    try (Crawl crawl = Crawler.of(options().build()).run()) {
      assertThat(crawl.forceSitemap(SitemapOptions.at(sitemap())).urls()).isEqualTo(20);
    }
  }

  @Test
  void theGuardAllowsOwnPatternsAndAnotherHostButNoTrial() {
    crawl();
    assertThatThrownBy(() -> crawl(options().maxPages(3))).hasMessageContaining("--force");
    assertThat(crawl(options().publicUrl("https://example.test")).listed()).hasSize(41);
    assertThat(crawl(options().exclude("/p")).listed()).hasSize(1);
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
}
