package dev.sitewalk;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sitewalk.frontier.Frontier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/testing/"))
          .importPackages("dev.sitewalk");

  @Test
  void packagesDependOneWay() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void thePublicApiShowsNothingInternal() {
    Stream<JavaCodeUnit> api =
        PRODUCT.stream()
            .filter(
                type ->
                    !type.getPackageName()
                            .matches(".*\\.(internal|cli|render|upload|report|server).*")
                        && type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getCodeUnits().stream())
            .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC));
    assertThat(
            api.flatMap(unit -> unit.getAllInvolvedRawTypes().stream())
                .map(type -> type.getBaseComponentType().getName())
                .distinct())
        .contains(Frontier.class.getName())
        .allMatch(name -> name.matches("\\w+|java\\..*|dev\\.sitewalk\\.(?!internal).*"));
  }

  @Test
  void onlyTheStoreAndTheClusterSpeakSql() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..store", "..cluster")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "org.sqlite..")
        .check(PRODUCT);
  }

  @Test
  void theFrontEndsUseThePublicApiAlone() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.sitewalk.cli..", "dev.sitewalk.report..", "dev.sitewalk.server..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.sitewalk.internal..", "dev.sitewalk.render..", "dev.sitewalk.upload..")
        .check(PRODUCT);
  }

  /** The order is that of the table in docs/architecture.md, top first. */
  @Test
  void eachInternalPackageUsesOnlyThoseBelowIt() throws IOException {
    List<String> order =
        Pattern.compile("(?m)^\\| `([a-z]+)` \\|.*\\|.*\\|$")
            .matcher(Files.readString(Path.of("../docs/architecture.md")))
            .results()
            .map(row -> "dev.sitewalk.internal." + row.group(1))
            .toList();
    assertThat(PRODUCT.getPackage("dev.sitewalk.internal").getSubpackages())
        .extracting(each -> each.getName())
        .containsExactlyInAnyOrderElementsOf(order);
    for (int place = 1; place < order.size(); place++) {
      noClasses()
          .that()
          .resideInAPackage(order.get(place))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(order.subList(0, place).toArray(String[]::new))
          .check(PRODUCT);
    }
  }

  @Test
  void coreNamesNoOption() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("../crawler-core/src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file))
            .as(file.toString())
            .doesNotContainPattern("[\\s\"(]--[a-z]{2,}[\\s\"}).,;-]");
      }
    }
  }
}
