package dev.sitewalk.cli;

import static dev.sitewalk.testing.TestSite.html;
import static dev.sitewalk.testing.TestSite.typed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitewalk.result.Run;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidateCommandTest extends CommandFixture {
  private static final String HOME = "<loc>https://example.test/</loc>";
  private static final String NAMESPACES =
      " xmlns='http://www.sitemaps.org/schemas/sitemap/0.9' xmlns:i='"
          + Extension.IMAGES.namespace()
          + "' xmlns:v='"
          + Extension.VIDEOS.namespace()
          + "' xmlns:n='"
          + Extension.NEWS.namespace()
          + "' xmlns:x='"
          + Extension.HREFLANG.namespace()
          + "'";

  /** The first entry is on line 3. */
  private static String urlset(String... entries) {
    return "<?xml version='1.0' encoding='UTF-8'?>\n<urlset"
        + NAMESPACES
        + ">\n"
        + Stream.of(entries).map(entry -> "<url>" + entry + "</url>\n").collect(joining())
        + "</urlset>";
  }

  private static String index(String... parts) {
    return "<sitemapindex"
        + NAMESPACES
        + ">\n"
        + Stream.of(parts)
            .map(part -> "<sitemap><loc>" + part + "</loc></sitemap>\n")
            .collect(joining())
        + "</sitemapindex>";
  }

  private Run validate(String content, Object... more) throws IOException {
    return run(
        Stream.concat(Stream.of("validate", file("map.xml", content)), Stream.of(more)).toArray());
  }

  @Test
  void ourOwnOutputIsValid() {
    String head =
        "<link rel=alternate hreflang=en href=/><link rel=alternate hreflang=de href=/de>";
    site.on("/", html(head + "<img src=/a.jpg>" + TestSite.links("/q?a=1&amp;b='2'")))
        .on("/de", html(head))
        .otherwise(request -> html("q"));
    crawl("--gzip", "--max-urls-per-file", 1, "--images", "--hreflang", "--format", "xml,txt");
    Run run = run("validate", folder.resolve("out/sitemap.xml.gz"), "--live");
    assertThat(run.out() + run.err()).startsWith("Valid: 3 URLs in 4 files.");
    assertThat(run("validate", folder.resolve("out/sitemap.txt.gz")).code()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "<loc>/a</loc>|not a full, valid URL",
        "<loc>https://example.test/é</loc>|/%C3%A9",
        "<loc>https://example.test/?a&b</loc>|&amp;",
        "<loc>http://example.test/a</loc>|is not on https://example.test",
        "<loc>https://EXAMPLE.test:443/</loc>|already listed at",
        "<lastmod>2024-01-01</lastmod>|has no <loc>",
        "@<lastmod>2024-02-30</lastmod>|not a W3C date",
        "@<lastmod>2024-01-01T10:00:00</lastmod>|its zone",
        "@<lastmod>2030-01-01</lastmod>|in the future",
        "@<priority>0,5</priority>|with a point",
        "@<changefreq>Daily</changefreq>|must be one of",
        "@<title>A</title>|does not belong",
        "@<i:image/>|<image> has no <loc>",
        "@<v:video><v:thumbnail_loc>https://example.test/t</v:thumbnail_loc><v:title>t</v:title><v:description>d</v:description></v:video>|neither <content_loc>",
        "@<x:link rel='alternate' hreflang='de' href='https://example.test/de'/>|do not name the entry itself"
      })
  void aFaultHasItsLineAndDoesNotHideTheNext(String entry, String message) throws IOException {
    Run run =
        validate(
            urlset(
                HOME,
                entry.replace("@", "<loc>https://example.test/a</loc>"),
                "<loc>https://example.test/z</loc><priority>2</priority>"));
    assertThat(run.code()).isEqualTo(1);
    assertThat(run.out().lines())
        .satisfiesExactlyInAnyOrder(
            line -> assertThat(line).contains("map.xml:4: ", message),
            line -> assertThat(line).contains("map.xml:5: priority"));
  }

  @Test
  void checksTheFileAsAWhole() throws IOException {
    assertThat(
            validate("\n" + urlset(HOME).replace("0.9'", "0.84'").replace("UTF-8", "latin1")).out())
        .contains(":1: there is white space", ":1: the encoding", ":3: the namespace");
    assertThat(validate(urlset()).out()).contains("is empty");
    assertThat(validate(urlset(HOME).replace("</url>", "")).out())
        .contains(":4: the XML is not well-formed");
    assertThat(validate("<!DOCTYPE html><html>").out()).contains("an HTML page");
    JsonNode json =
        validate(
                urlset(
                    IntStream.range(0, 50_001)
                        .mapToObj(i -> "<loc>https://example.test/" + i + "</loc>")
                        .toArray(String[]::new)),
                "--json")
            .json();
    assertThat(json.get("faults"))
        .singleElement()
        .satisfies(fault -> assertThat(fault.get("line").asInt()).isEqualTo(50_003));
  }

  @Test
  void loadsNoEntityAndUnpacksNoBomb() throws IOException {
    Path secret = file("secret.txt", "s3cret");
    String doctype =
        "<!DOCTYPE urlset SYSTEM '"
            + site.origin()
            + "/dtd' [<!ENTITY x SYSTEM '"
            + secret.toUri()
            + "'>]>";
    assertThat(validate(urlset("<loc>&x;</loc>").replace("<urlset", doctype + "<urlset")).out())
        .contains("DOCTYPE")
        .doesNotContain("s3cret");
    assertThat(site.requests()).isEmpty();

    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("bomb.gz")))) {
      out.write(urlset(HOME).replace("</urlset>", "").getBytes(UTF_8));
      for (int mebibytes = 0; mebibytes < 51; mebibytes++) {
        out.write(" ".repeat(1 << 20).getBytes(UTF_8));
      }
    }
    assertThat(run("validate", folder.resolve("bomb.gz")).out()).contains("over 50 MiB");
  }

  @Test
  void followsAnIndexOnItsOwnHostAndFetchesEntriesWhenLive() {
    String home = site.origin();
    site.robots("User-agent: *\nDisallow: /blocked")
        .page("/ok")
        .on("/moved", TestSite.redirect("/ok"))
        .on("/hidden", html("<meta name=robots content=noindex>"))
        .on("/copy", html("<link rel=canonical href=/ok>"))
        .on(
            "/index.xml",
            typed(
                "text/xml",
                index(
                    home + "/a.xml",
                    home + "/maps/b.xml",
                    home + "/none.xml",
                    home + "/nested.xml",
                    "https://other.invalid/c.xml")))
        .on("/nested.xml", typed("text/xml", index(home + "/a.xml")))
        .on(
            "/a.xml",
            typed(
                "text/xml",
                urlset(
                    Stream.of("/moved", "/gone", "/blocked", "/hidden", "/copy")
                        .map(path -> "<loc>" + home + path + "</loc>")
                        .toArray(String[]::new))))
        .on("/maps/b.xml", typed("text/plain", home + "/ok"));
    assertThat(run("validate", home + "/index.xml").out())
        .hasLineCount(4)
        .contains(
            "index.xml:6: https://other.invalid",
            "b.xml:1: " + home + "/ok lies outside /maps/",
            "none.xml cannot be fetched: HTTP 404",
            "is an index too");
    assertThat(site.asked()).doesNotContain("/ok");

    assertThat(run("validate", home + "/a.xml", "--live").out())
        .hasLineCount(5)
        .containsSubsequence(
            ":3: ",
            "redirects (301)",
            "fails: HTTP 404",
            "is blocked",
            "is noindex",
            ":7: ",
            "is not canonical");
  }

  @Test
  void liveAgreesWithTheCrawl() throws IOException {
    site.page("/", "/odd", "/picture")
        .on("/odd", html("<link rel=canonical href=/missing>"))
        .on("/picture", typed("image/gif", "GIF89a"));
    crawl();
    Run own = run("validate", folder.resolve("out/sitemap.xml"), "--live");
    assertThat(own.code()).isZero();
    assertThat(own.out()).contains("warning", "is disregarded");
    assertThat(run("validate", file("other.txt", site.origin() + "/picture\n"), "--live").out())
        .contains("should not be listed: its Content-Type is image/gif");
  }

  @Test
  void sitemapsListedAsPagesAndPartsAboveTheirIndexAreFaults() throws IOException {
    assertThat(validate(urlset("<loc>https://example.test/post-sitemap0.xml</loc>")).out())
        .contains("<sitemapindex>");
    site.on("/maps/index.xml", html(index(site.origin() + "/posts.xml")))
        .on("/posts.xml", html(urlset("<loc>" + site.origin() + "/</loc>")));
    assertThat(run("validate", site.origin() + "/maps/index.xml").out())
        .contains("lies outside /maps/");
  }
}
