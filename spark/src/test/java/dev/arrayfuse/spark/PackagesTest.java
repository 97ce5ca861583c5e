package dev.arrayfuse.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/// The plugin's part of the rules that `ModulesTest` holds the other modules to.
class PackagesTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrl(ArrayFuseExtensions.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void itsPackagesHaveNoCycle() {
    slices().matching("dev.arrayfuse.internal.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void itUsesOnlyTheRuntimeAndWhatThatUses() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.arrayfuse..gpu..", "dev.arrayfuse..io..", "dev.arrayfuse..perf..")
        .check(CLASSES);
  }
}
