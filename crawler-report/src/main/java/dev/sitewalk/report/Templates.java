package dev.sitewalk.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.MustacheException;
import com.github.mustachejava.resolver.ClasspathResolver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Fills in templates, and holds the style and the script that they need. Safe for many threads. */
public final class Templates {
  private static final String FOLDER = "dev/sitewalk/report";
  private static final String CHARTS =
      "META-INF/resources/webjars/chart.js/4.5.1/dist/chart.umd.min.js";
  static final ObjectMapper JSON = new ObjectMapper();

  private final DefaultMustacheFactory factory;

  /** Finds the report's templates, and those in these folders of the class path. */
  public Templates(String... moreFolders) {
    List<ClasspathResolver> folders =
        Stream.concat(Stream.of(moreFolders), Stream.of(FOLDER))
            .map(ClasspathResolver::new)
            .toList();
    factory =
        new DefaultMustacheFactory(
            name ->
                folders.stream()
                    .map(folder -> folder.getReader(name))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null));
  }

  public void fill(String template, Object scope, Writer out) throws IOException {
    try {
      factory.compile(template + ".mustache").execute(out, scope);
    } catch (MustacheException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw e;
    }
  }

  public static String style() {
    return resource(FOLDER + "/report.css");
  }

  /** Each part does nothing in a page that lacks its elements. */
  public static String script() {
    return resource(CHARTS).replaceAll("//# sourceMappingURL=\\S+", "")
        + Stream.of("common", "charts", "map", "lists", "urls")
            .map(name -> resource(FOLDER + "/" + name + ".js"))
            .collect(joining("\n", ";\n", ""));
  }

  /** Returns a file of the class path. */
  public static String resource(String name) {
    try {
      return IOUtils.resourceToString("/" + name, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns JSON that is safe inside a script element, which only {@code <} can end. */
  static String json(Object value) {
    try {
      return JSON.writeValueAsString(value).replace("<", "\\u003c");
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
