package dev.arrayfuse.it;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/// Holds the code to the arrows of `docs/architecture.md`. The plugin is not on this class path,
/// and has a `PackagesTest` of its own.
class ModulesTest {
  private static final String INTERNAL = "dev.arrayfuse.internal.";
  private static final int MOST_FILES_IN_A_PACKAGE = 35;
  private static final Set<String> PUBLIC =
      Set.of("dev.arrayfuse", "dev.arrayfuse.parity", "dev.arrayfuse.io");
  private static final String TESTS =
      ModulesTest.class.getProtectionDomain().getCodeSource().getLocation().getPath();
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains(TESTS))
          .importPackages("dev.arrayfuse");

  @SuppressWarnings("ImmutableEnumChecker") // The lists are never changed.
  enum Part {
    EXPR("internal.expr.."),
    COLUMNAR("internal.columnar.."),
    HOF("internal.hof..", EXPR, COLUMNAR),
    CPU("internal.cpu..", HOF),
    GPU("internal.gpu..", HOF),
    RUNTIME(" parity internal.runtime.. internal.parity..", CPU),
    IO("io internal.io..", COLUMNAR),
    PERF("internal.perf..", RUNTIME, IO),
    CLI("internal.cli..", PERF);

    private final List<String> packages;
    private final List<Part> uses;

    /// @param uses what it uses directly. It may also use what those use.
    Part(String packages, Part... uses) {
      this.packages =
          Stream.of(packages.split(" "))
              .map(name -> name.isEmpty() ? "dev.arrayfuse" : "dev.arrayfuse." + name)
              .toList();
      this.uses = List.of(uses);
    }

    Stream<Part> reach() {
      return Stream.concat(Stream.of(this), uses.stream().flatMap(Part::reach));
    }

    static String[] packages(Stream<Part> modules) {
      return modules.flatMap(module -> module.packages.stream()).toArray(String[]::new);
    }
  }

  @Test
  void everyClassIsInAModule() {
    classes().should().resideInAnyPackage(Part.packages(Stream.of(Part.values()))).check(CLASSES);
  }

  @ParameterizedTest
  @EnumSource
  void aModuleFollowsTheArrows(Part module) {
    List<Part> allowed = module.reach().toList();
    noClasses()
        .that()
        .resideInAnyPackage(Part.packages(Stream.of(module)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            Part.packages(Stream.of(Part.values()).filter(other -> !allowed.contains(other))))
        .check(CLASSES);
  }

  @Test
  void internalPackagesHaveNoCycle() {
    slices().matching(INTERNAL + "(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void aBatchOnlyGoesDownTheRuntime() {
    List<String> layers =
        Stream.of("stream", "place", "exec", "order", "compile", "bind")
            .map(layer -> INTERNAL + "runtime." + layer + "..")
            .toList();
    for (int layer = 1; layer < layers.size(); layer++) {
      noClasses()
          .that()
          .resideInAPackage(layers.get(layer))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(layers.subList(0, layer).toArray(String[]::new))
          .check(CLASSES);
    }
  }

  @Test
  void aPackageCanBeTakenIn() {
    Map<String, Long> files =
        CLASSES.stream()
            .filter(JavaClass::isTopLevelClass)
            .collect(
                Collectors.groupingBy(
                    JavaClass::getPackageName, TreeMap::new, Collectors.counting()));
    files.values().removeIf(count -> count <= MOST_FILES_IN_A_PACKAGE);
    assertEquals(Map.of(), files);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdk.incubator.vector    | CPU
          org.lwjgl               | GPU
          org.apache.parquet      | IO
          picocli                 | CLI
          org.apache.arrow.vector | COLUMNAR HOF CPU RUNTIME IO PERF CLI
          org.apache.arrow        | COLUMNAR HOF CPU GPU RUNTIME IO PERF CLI
          """)
  void aLibraryStaysInItsModules(String library, String allowed) {
    classes()
        .that(
            describe(
                "use " + library,
                (JavaClass type) ->
                    type.getDirectDependenciesFromSelf().stream()
                        .anyMatch(use -> use.getTargetClass().getName().startsWith(library))))
        .should()
        .resideInAnyPackage(Part.packages(Stream.of(allowed.split(" ")).map(Part::valueOf)))
        .check(CLASSES);
  }

  @Test
  void thePublicApiShowsNoInternalType() {
    List<String> signatures =
        CLASSES.stream()
            .filter(type -> type.isTopLevelClass() && PUBLIC.contains(type.getPackageName()))
            .flatMap(type -> signatures(type.reflect()))
            .toList();
    assertFalse(signatures.isEmpty());
    assertEquals(List.of(), signatures.stream().filter(each -> each.contains(INTERNAL)).toList());
  }

  private static Stream<String> signatures(Class<?> type) {
    if (!Modifier.isPublic(type.getModifiers())) {
      return Stream.empty();
    }
    return Stream.concat(
        Stream.<Executable[]>of(type.getMethods(), type.getConstructors())
            .flatMap(Arrays::stream)
            .map(Executable::toGenericString),
        Arrays.stream(type.getDeclaredClasses()).flatMap(ModulesTest::signatures));
  }
}
