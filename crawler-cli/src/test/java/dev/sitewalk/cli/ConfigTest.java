package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.typed;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.Run;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest extends CommandFixture {
  @AutoClose final TestSite blog = new TestSite().page("/");

  private Path twoSites() throws IOException {
    site.page("/", "/news/a", "/cart").leaves("/news/a", "/cart");
    return file(
        "conf/sites.toml",
        ("\uFEFF"
                + """
        state = "../state"
        exclude = ["/cart"]
        every = "1h"

        [[site]]
        url = "%s"
        out = "shop"
        Max_Pages = 10
        [[site.rule]]
        pattern = "/news/"
        priority = 1
        changefreq = "Hourly"

        [[site]]
        url = "%s"
        out = "blog"
        cron = "* * * * *"
        gzip = true
        """)
            .replace("%s\"\nout = \"shop", site.origin() + "\"\nout = \"shop")
            .replace("%s", blog.origin())
            .replace("\n", "\r\n"));
  }

  @Test
  void crawlsEverySiteWithPathsBesideTheFile() throws IOException {
    assertThat(run("--config", twoSites()).code()).isZero();
    assertThat(read("conf/shop/sitemap.xml"))
        .contains("/news/a</loc><changefreq>hourly</changefreq><priority>1.0<")
        .doesNotContain("/cart");
    assertThat(folder.resolve("conf/blog/sitemap.xml.gz")).exists();
  }

  @Test
  void theCommandLineWinsAndAUrlPicksItsSite() throws IOException {
    run(site.origin(), "--config", twoSites(), "--exclude", "/news/");
    assertThat(read("conf/shop/sitemap.xml")).contains("/cart").doesNotContain("/news/");
    assertThat(blog.requests()).isEmpty();
  }

  @Test
  void selectorsMayHoldCommas() throws IOException {
    site.page("/");
    Path config = file("c.toml", "content = 'main, article'\nignore-content = ['.a, .b']\n");
    assertThat(crawl("--config", config).err())
        .containsOnlyOnce("matches on no page")
        .contains("--ignore-content '.a, .b'");
  }

  @Test
  void oneSitesFailureDoesNotStopTheNext() throws IOException {
    Path config = twoSites();
    site.on("/", TestSite.status(404));
    assertThat(run("--config", config).code()).isEqualTo(1);
    assertThat(blog.asked()).containsExactly("/");
  }

  @Test
  void watchesEachSiteOnItsOwnSchedule() throws IOException {
    stopAt = clock.instant().plus(Duration.ofSeconds(150));

    run("watch", "--config", twoSites());
    assertThat(site.asked()).containsOnlyOnce("/");
    assertThat(blog.asked()).filteredOn("/"::equals).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "max-page = 3|c.toml:2: unknown key 'max-page'; did you mean max-pages?",
            "timeout = 30|c.toml:2: Invalid value for option '--timeout'",
            "concurrency = 0|c.toml:2: --concurrency must", "every = 6h|c.toml:2: not valid TOML",
        "out = ['a']|c.toml:2: out takes a single value",
            "exclude = ['cart']|c.toml:2: The pattern",
            "rule = [{pattern = '/', priority = 2}]|c.toml:2: priority must",
            "site = [{url = 'b.invalid'}]|its own out"
      })
  void aFaultIsNamedWithItsLine(String line, String message) throws IOException {
    Run run = run("--config", file("c.toml", "url = '" + site.origin() + "'\n" + line));
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(site.requests()).isEmpty();
  }

  @Test
  void aLoginGoesToItsOwnSiteAlone() throws IOException {
    site.page("/");
    blog.on("/sitemap.txt", typed("text/plain", blog.origin() + "/\n"));
    String login =
        "state = 'state'\nout = 'out'\nuser = 'ann:s3cret'\nheader = ['X-Key: s3cret']\n";
    Path local = file("sitemap.txt", blog.origin() + "/\n");
    for (String sites :
        List.of(
            "url = '%s'",
            "[[site]]\nurl = '%s'", "url = '%s'\npublic-url = '" + blog.origin() + "'")) {
      Path config = file("c.toml", login + sites.replace("%s", site.origin()));
      assertThat(run(blog.origin(), "--config", config).err())
          .contains("login is for another site");
      run("compare", blog.origin(), "--config", config);
      run("validate", blog.origin() + "/sitemap.txt", "--live", "--config", config);
      run("validate", local, "--live", "--sitemap-url", blog.origin(), "--config", config);
      assertThat(run(site.origin(), "--config", config).code()).isZero();
    }
    assertThat(blog.requests())
        .hasSizeGreaterThan(12)
        .allSatisfy(
            request ->
                assertThat(request.getHeaders().names()).doesNotContain("Authorization", "X-Key"));
    assertThat(site.requests())
        .allSatisfy(
            request -> assertThat(request.getHeaders().names()).contains("Authorization", "X-Key"));
  }

  @Test
  void submitTellsTwoProjectsOnOneAddressApart() throws IOException {
    site.page("/");
    Path config =
        file(
            "c.toml",
            "state = 'state'\n"
                + Stream.of("a", "b")
                    .map(
                        name ->
                            "[[site]]\nurl = '"
                                + site.origin()
                                + "'\npublic-url = '"
                                + name
                                + ".test'\nout = '"
                                + name
                                + "'\n")
                    .collect(joining()));
    run("--config", config);
    assertThat(run("submit", "--dry-run", "--config", config).out().lines())
        .containsExactly("https://a.test/", "https://b.test/");
  }
}
