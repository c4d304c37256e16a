package dev.sitewalk;

import static dev.sitewalk.testing.TestSite.prose;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.testing.TestSite;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the recipes in docs/library.md as they stand, and runs them against a test site. */
class RecipesTest {
  @AutoClose
  final TestSite site = new TestSite().page("/", "/blog/a", "/b", "/gone").leaves("/blog/a", "/b");

  @TempDir Path folder;

  private String run(String recipe) throws Exception {
    String source =
        Pattern.compile("(?s)```java\n(.*?)```")
            .matcher(Files.readString(Path.of("../docs/library.md")))
            .results()
            .map(block -> block.group(1))
            .filter(code -> code.contains("class " + recipe + " "))
            .findFirst()
            .orElseThrow();
    String local =
        source
            .replace(
                "from(\"https://example.com/\")",
                "from(\"" + site.origin() + "\").state(java.nio.file.Path.of(\"public/../state\"))")
            .replace(
                "CrawlOptions.defaultState(), \"example.com\"",
                "java.nio.file.Path.of(\"public/../state\"), \"" + site.origin() + "\"")
            .replace("\"public", "\"" + folder.toString().replace('\\', '/') + "/public");
    local = local.replace("\"build/", "\"" + folder.toString().replace('\\', '/') + "/build/");
    Files.createDirectories(folder.resolve("public"));
    Path file = Files.writeString(folder.resolve(recipe + ".java"), local);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-Werror",
                    "-proc:none",
                    "-cp",
                    System.getProperty("java.class.path"),
                    file.toString()))
        .isZero();

    PrintStream standardOutput = System.out;
    var printed = new ByteArrayOutputStream();
    try (var classes =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      System.setOut(new PrintStream(printed, true, UTF_8));
      classes
          .loadClass(recipe)
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
    } finally {
      System.setOut(standardOutput);
    }
    return printed.toString(UTF_8).replace(site.origin(), "");
  }

  @Test
  void crawlInThreeLines() throws Exception {
    run("WriteSitemap");
    assertThat(folder.resolve("public/sitemap.xml")).content().contains("/blog/a</loc>");
  }

  @Test
  void aListener() throws Exception {
    assertThat(run("WatchProgress"))
        .contains("200 /blog/a", "/gone is left out: HTTP 404", "3 listed");
  }

  @Test
  void aFrontierOfYourOwn() throws Exception {
    site.page("/", "/b", "/blog/a");
    run("BlogFirst");
    assertThat(site.asked()).containsExactly("/", "/blog/a", "/b");
  }

  @Test
  void aSitemapFromYourOwnData() throws Exception {
    assertThat(run("FromDatabase")).contains("https://example.com/sitemap.xml.gz");
    assertThat(folder.resolve("public/sitemap.xml.gz")).exists();
  }

  @Test
  void readingAStoredCrawl() throws Exception {
    run("WriteSitemap");
    site.forget();
    assertThat(run("ReadStored"))
        .contains("1 ACCEPTED 3", "/gone is linked from [/]", "IndexNow has yet to hear of 3");
    assertThat(site.requests()).isEmpty();
  }

  @Test
  void comparingAndValidating() throws Exception {
    assertThat(run("CompareAndValidate")).contains("reach the same 3 pages", "valid: true");
  }

  @Test
  void aBuildFolderAgainstTheLastOne() throws Exception {
    for (String page : List.of("last/index", "last/old", "new/index")) {
      Path file = folder.resolve("build/" + page + ".html");
      Files.createDirectories(file.getParent());
      Files.writeString(file, prose(file.getFileName()));
    }
    assertThat(run("CheckBuild")).contains("https://example.com/old.html: HTTP 404");
    assertThat(folder.resolve("build/new/sitemap.xml")).exists();
  }
}
