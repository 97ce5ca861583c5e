package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.io.Input;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;

/// A file that commit 9b2c87e wrote, with types that only its footer's `arrayfuse:schema` tells.
class ReleasedFilesTest extends ShellTestBase {
  @Test
  void parquetOfTheFirstVersionKeepsItsTypesAndValues() throws Exception {
    Path file = Path.of(ReleasedFilesTest.class.getResource("/schema-version-1.parquet").toURI());
    try (BufferAllocator allocator = new RootAllocator();
        Input input = Input.open(List.of(file), allocator)) {
      assertEquals(
          List.of(
              "Int(32, false)",
              "FixedSizeList(2)",
              "LargeList",
              "Duration(MILLISECOND)",
              "Timestamp(SECOND, Europe/Paris)",
              "Map(false)",
              "Interval(YEAR_MONTH)",
              "Date(DAY)"),
          input.schema().getFields().stream().map(field -> field.getType().toString()).toList());
    }
    assertEquals(
        """
        {"id":1,"v":[1.5,2.5],"tags":["a",null],"wait":"PT1.5S","at":"1970-01-01T00:00:00Z","m":{"k":1.25},"months":"P1Y2M","first":"0001-01-01"}
        {"id":2,"v":null,"tags":[],"wait":null,"at":"1970-01-02T00:00:00Z","m":null,"months":"P1Y2M","first":"0001-01-01"}
        """,
        shell.run("run", "--input", file.toString(), "--select", "*", "--format", "jsonl").out());
  }
}
