package dev.sitewalk;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sitewalk.frontier.Frontier;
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
    Stream<com.tngtech.archunit.core.domain.JavaCodeUnit> api =
        PRODUCT.stream()
            .filter(
                type ->
                    !type.getPackageName().matches(".*\\.(internal|cli|render).*")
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
  void onlyTheStoreSpeaksSql() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..store")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "org.sqlite..")
        .check(PRODUCT);
  }
}
