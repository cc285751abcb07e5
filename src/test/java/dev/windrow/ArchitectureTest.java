package dev.windrow;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** A package may use only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "script", "sql", "catalog", "engine", "window", "rules", "state", "plan", "run", "check",
          "report", "cli");

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.windrow");

  @Test
  void packagesUseOnlyThoseAbove() {
    for (int i = 0; i < LAYERS.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.subList(i, i + 1)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(i + 1, LAYERS.size())))
          .allowEmptyShould(true)
          .check(SOURCE);
    }
  }

  @Test
  void everyClassIsInALayer() {
    noClasses().should().resideOutsideOfPackages(packages(LAYERS)).check(SOURCE);
  }

  @Test
  void onlySqlSeesTheGrammar() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.windrow.sql")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("org\\.antlr\\..*|.*\\.SqlBase(Parser|Lexer).*")
        .check(SOURCE);
  }

  @Test
  void onlyCatalogAndEngineSeeSpark() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(List.of("sql", "catalog", "engine")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.spark..", "org.apache.hadoop..", "scala..")
        .check(SOURCE);
  }

  @Test
  void purePackagesTouchNoEngineOrFile() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(List.of("window", "rules", "plan")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.windrow.engine..", "java.nio.file..")
        .allowEmptyShould(true)
        .check(SOURCE);
  }

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> "dev.windrow." + layer + "..").toArray(String[]::new);
  }
}
