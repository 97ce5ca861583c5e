package dev.arrayfuse.it.manual;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import dev.arrayfuse.it.command.Script;
import dev.arrayfuse.it.manual.Page.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Runs the manual's Java, shell and SQL on the distribution, in a folder that has the files which
/// they name. Those files and the Java's variables come from `src/test/resources/manual`.
@EnabledOnOs(OS.LINUX)
class ManualIT {
  /// The first needs Spark, and its module has tests of its own. The second takes minutes.
  private static final Set<String> NOT_RUN = Set.of("docs/spark.md", "docs/performance.md");

  private static final Path RESOURCES =
      Script.ROOT.resolve("integration-tests/src/test/resources/manual");

  /// With no driver in sight nothing waits for a kernel to build. Maven is what is running this.
  private static final String PRELUDE =
      """
      set -e
      unset OCL_ICD_FILENAMES TORNADOVM_HOME
      export OCL_ICD_VENDORS=$PWD/no-drivers PATH=$PWD:$JAVA_HOME/bin:$PATH
      export JAVA_OPTS=-XX:TieredStopAtLevel=1
      mvn() { :; }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void makeTheFiles() throws Exception {
    run("resources='%s'\n".formatted(RESOURCES) + Files.readString(RESOURCES.resolve("files.sh")));
  }

  static Stream<Example> shell() throws IOException {
    return examples("sh");
  }

  static Stream<Example> sql() throws IOException {
    return examples("sql");
  }

  @ParameterizedTest
  @MethodSource
  void shell(Example example) throws Exception {
    String brief =
        example
            .code()
            .replaceAll("--expressions \\d+", "--expressions 2")
            .replace("parity --require-gpu", "parity --expressions 2")
            .replace(" --require-gpu", "");
    assertPrints(example, run(brief));
  }

  @ParameterizedTest
  @MethodSource
  void sql(Example example) throws Exception {
    Files.writeString(folder.resolve("select.sql"), example.code());
    assertPrints(
        example,
        run(
            "arrayfuse run --input in.arrow --select-file select.sql --param top=90 --param floor=2"));
  }

  /// One JVM runs them all, with the flags that the manual gives.
  @Test
  void java() throws Exception {
    List<Example> examples = examples("java").toList();
    String calls =
        examples.stream()
            .map(
                example ->
                    "run(\"%s\", new Context() { void body() throws Exception {\n%s}});\n"
                        .formatted(example, example.code().replaceAll("(?m)^import .*", "")))
            .collect(joining());
    Files.writeString(
        folder.resolve("Manual.java"),
        Files.readString(RESOURCES.resolve("Manual.java.txt")).replace("// EXAMPLES", calls));
    String flags = Page.jvmFlags("--add-opens");
    Script result =
        run("java $JAVA_OPTS %s -cp 'cli/target/arrayfuse/lib/*' Manual.java".formatted(flags));
    assertEquals(
        examples.stream().map(example -> "ran " + example).toList(),
        result.out().lines().filter(line -> line.startsWith("ran ")).toList());
  }

  private static Stream<Example> examples(String language) throws IOException {
    return Page.all().stream()
        .filter(page -> !NOT_RUN.contains(page.toString()))
        .flatMap(page -> page.examples(language));
  }

  private static Script run(String commands) throws Exception {
    Script result = Script.run(folder, PRELUDE + commands);
    assertEquals(0, result.status(), commands + result.out() + result.err());
    return result;
  }

  private static void assertPrints(Example example, Script result) {
    if (example.output() != null) {
      assertLinesMatch(
          example.output().lines().map(line -> line.equals("...") ? ">>>>" : Pattern.quote(line)),
          result.out().lines().map(String::stripTrailing));
    }
  }
}
