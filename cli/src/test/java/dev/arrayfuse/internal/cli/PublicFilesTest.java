package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The Apache Arrow and Parquet projects' test files, if they are beside the checkout.
class PublicFilesTest extends ShellTestBase {
  private static final Path FILES =
      Path.of(System.getProperty("arrayfuse.root"), "../shared/formats");

  @BeforeEach
  void needsTheFiles() {
    assumeTrue(Files.isDirectory(FILES), "the public test files are absent");
  }

  @Test
  void sumsNestedLists() {
    String file = FILES.resolve("arrow/generated_recursive_nested.arrow_file").toString();
    String sums = "transform(lists_list, r -> aggregate(r, 0L, (s, x) -> s + x)) AS sums";
    assertEquals(
        "{'sums':[0,null]} {'sums':null} {'sums':[null,-12134,null,-3324]}",
        Shell.compact(
            shell
                .run("run", "--input", file, "--select", sums, "--format=jsonl", "--limit=3")
                .out()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"list_view", "map", "nested", "nested_large_offsets"})
  void theReportTakesEachLayout(String name) {
    String file = FILES.resolve("arrow/generated_" + name + ".stream").toString();
    String report =
        shell
            .run("perf", "--input", file, "--select=*", "--rows=9", "--runs=1", "--warm-up=0")
            .out();
    assertTrue(report.contains(" match |"), report);
  }

  @ParameterizedTest
  @ValueSource(strings = {"arrow", "arrows", "parquet", "jsonl"})
  void eachSurvivesTheFormat(String format) throws IOException {
    List<String> files;
    try (Stream<Path> all = Files.walk(FILES)) {
      files =
          all.map(Path::toString).filter(n -> n.matches(".*(_file|stream|\\.parquet)")).toList();
    }
    assertFalse(files.isEmpty());
    for (String file : files) {
      String schema = shell.run("schema", file).out();
      String rows = shell.run("run", "--input", file, "--select=*", "--format=jsonl").out();
      String copy = "~/copy." + format;
      shell.run("run", "--input", file, "--select=*", "--output", copy).out();
      if (format.equals("jsonl")) {
        assertEquals(
            rows,
            shell
                .run("run", "--input", copy, "--schema", schema, "--select=*", "--format=jsonl")
                .out(),
            file);
      } else {
        assertEquals(schema, shell.run("schema", copy).out(), file);
        assertEquals(
            rows, shell.run("run", "--input", copy, "--select=*", "--format=jsonl").out(), file);
      }
    }
  }
}
