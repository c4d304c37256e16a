package dev.sitewalk;

import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** japicmp lets a constant that is no longer public pass, though it breaks its callers' builds. */
class ReleasedConstantsTest {
  @ParameterizedTest
  @ValueSource(strings = {"sitemap-output", "crawler-core"})
  void stayPublic(String module) throws IOException {
    try (JarFile jar = new JarFile("../" + module + "/src/api/released.jar")) {
      List<JavaField> released =
          new ClassFileImporter()
              .importJar(jar).stream()
                  .filter(type -> type.getModifiers().contains(PUBLIC))
                  .flatMap(type -> type.getFields().stream())
                  .filter(field -> field.getModifiers().contains(PUBLIC))
                  .toList();
      assertThat(released)
          .isNotEmpty()
          .allSatisfy(
              field ->
                  assertThat(Class.forName(field.getOwner().getName()))
                      .hasPublicFields(field.getName()));
    }
  }
}
