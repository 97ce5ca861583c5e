package dev.arrayfuse.it;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Holds the modules to the arrows of `docs/architecture.md`. It reads sources, since Spark's
/// classes and TornadoVM's are not on this class path.
class ModulesTest {
  private static final Path ROOT = Path.of(System.getProperty("arrayfuse.root")).normalize();

  /// What each module uses directly. It may also use what those use.
  private static final Map<String, List<String>> ARROWS =
      Map.of(
          "expr",
          List.of(),
          "columnar",
          List.of(),
          "hof",
          List.of("expr", "columnar"),
          "cpu-fallback",
          List.of("hof"),
          "gpu-kernels",
          List.of("hof"),
          "runtime",
          List.of("cpu-fallback"),
          "io",
          List.of("columnar"),
          "spark",
          List.of("runtime"),
          "perf",
          List.of("runtime", "io"),
          "cli",
          List.of("perf", "io"));

  private static final Set<String> PUBLIC =
      Set.of("dev.arrayfuse", "dev.arrayfuse.parity", "dev.arrayfuse.io", "dev.arrayfuse.spark");

  /// @param packages those of the types that its code names in full, in imports or not
  private record Source(String module, Path file, String inPackage, Set<String> packages) {}

  private final List<String> modules =
      found("<module>(.+)</module>", Files.readString(ROOT.resolve("pom.xml"))).stream()
          .filter(module -> !module.equals("integration-tests"))
          .toList();
  private final List<Source> sources = sources();

  ModulesTest() throws IOException {}

  @Test
  void codeFollowsTheArrows() {
    Map<String, String> owners = new HashMap<>();
    for (Source source : sources) {
      String owner = owners.computeIfAbsent(source.inPackage, _ -> source.module);
      assertEquals(owner, source.module, "two modules share " + source.inPackage);
    }
    assertEquals(Set.copyOf(modules), Set.copyOf(owners.values()));
    List<String> wrong = new ArrayList<>();
    for (Source source : sources) {
      Set<String> allowed = reach(source.module);
      source.packages.stream()
          .filter(used -> owners.containsKey(used) && !allowed.contains(owners.get(used)))
          .forEach(used -> wrong.add(source.file + " uses " + used));
    }
    assertEquals(List.of(), wrong);
  }

  /// A dependency with a scope is for tests, or is found at run time as the GPU's is.
  @Test
  void pomsFollowTheArrows() throws IOException {
    for (String module : modules) {
      List<String> used =
          found(
              "<dependency>\\s*<groupId>dev.arrayfuse</groupId>\\s*<artifactId>(\\S+)</artifactId>"
                  + "\\s*<version>\\S+</version>(?!\\s*<scope>(?:test|runtime))",
              Files.readString(ROOT.resolve(module).resolve("pom.xml")));
      Set<String> reached = new HashSet<>(Set.of(module));
      for (String artifact : used) {
        reached.addAll(
            reach(artifact.equals("arrayfuse") ? "runtime" : artifact.replace("arrayfuse-", "")));
      }
      assertEquals(reach(module), reached, module);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdk.incubator.vector    | cpu-fallback
          org.lwjgl               | gpu-kernels
          uk.ac.manchester        | gpu-kernels
          org.apache.parquet      | io
          org.apache.spark        | spark
          picocli                 | cli
          org.apache.arrow.vector | columnar hof cpu-fallback runtime io spark perf cli
          org.apache.arrow        | columnar hof cpu-fallback gpu-kernels runtime io spark perf cli
          """)
  void aLibraryStaysInItsModules(String library, String allowed) {
    Set<String> users =
        sources.stream()
            .filter(source -> source.packages.stream().anyMatch(used -> used.startsWith(library)))
            .map(Source::module)
            .collect(toSet());
    assertFalse(users.isEmpty());
    assertEquals(
        List.of(),
        users.stream().filter(user -> !List.of(allowed.split(" ")).contains(user)).toList());
  }

  @Test
  void allElseIsInternal() {
    assertEquals(
        List.of(),
        sources.stream()
            .map(Source::inPackage)
            .filter(name -> !PUBLIC.contains(name) && !name.startsWith("dev.arrayfuse.internal."))
            .toList());
  }

  @Test
  void thePublicApiShowsNoInternalType() throws ClassNotFoundException {
    List<String> signatures = new ArrayList<>();
    for (Source source : sources) {
      String name = source.file.getFileName().toString().replace(".java", "");
      if (PUBLIC.contains(source.inPackage)
          && !source.module.equals("spark")
          && !name.equals("package-info")) {
        signatures(Class.forName(source.inPackage + "." + name)).forEach(signatures::add);
      }
    }
    assertFalse(signatures.isEmpty());
    assertEquals(
        List.of(),
        signatures.stream().filter(each -> each.contains("arrayfuse.internal.")).toList());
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

  private static Set<String> reach(String module) {
    Set<String> reached = new HashSet<>(Set.of(module));
    ARROWS.get(module).forEach(used -> reached.addAll(reach(used)));
    return reached;
  }

  private List<Source> sources() throws IOException {
    List<Source> all = new ArrayList<>();
    for (String module : modules) {
      Path folder = ROOT.resolve(module).resolve("src");
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(each -> each.toString().endsWith(".java")).toList()) {
          if (!file.startsWith(folder.resolve("test"))
              && !file.startsWith(folder.resolve("main/resources"))) {
            String code = Files.readString(file).replaceAll("//.*|\"[^\"\n]*+\"", "");
            all.add(
                new Source(
                    module,
                    ROOT.relativize(file),
                    found("(?m)^package (.+);", code).getFirst(),
                    Set.copyOf(found("(?<![\\w.])([a-z][a-z0-9.]*)\\.[A-Z]", code))));
          }
        }
      }
    }
    return all;
  }

  private static List<String> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
