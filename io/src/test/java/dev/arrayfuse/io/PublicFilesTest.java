package dev.arrayfuse.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Files from Apache's `arrow-testing` and `parquet-testing`, where they are beside the checkout.
final class PublicFilesTest extends FileTest {
  private static final Path FILES =
      Path.of(System.getProperty("arrayfuse.root", ".."), "..", "shared", "formats");

  @BeforeEach
  void needsTheFiles() {
    assumeTrue(Files.isDirectory(FILES), "the public test files are absent");
  }

  @ParameterizedTest
  @ValueSource(strings = {"list_view", "map", "nested", "nested_large_offsets", "recursive_nested"})
  void arrowFilesReadAsInArrowJava(String name) throws IOException {
    Path file = FILES.resolve("arrow/generated_" + name + ".arrow_file");
    String expected;
    try (ArrowReader reader = new ArrowFileReader(Files.newByteChannel(file), allocator)) {
      expected = rows(reader);
    }
    assertSurvivesEveryFormat(file, expected);
    assertSurvivesEveryFormat(FILES.resolve("arrow/generated_" + name + ".stream"), expected);
  }

  /// The values are pyarrow's, with `;` between rows.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          list_columns | utf8_list | ["abc","efg","hij"];null;["efg",null,"hij","xyz"]
          nested_lists.snappy | a | [[["a","b"],["c"]],[null,["d"]]];[[["a","b"],["c","d"]],[null,["e"]]];[[["a","b"],["c","d"],["e"]],[null,["f"]]]
          null_list | emptylist | []
          nullable.impala | int_array_Array | [[1,2],[3,4]];[[null,1,2,null],[3,null,4],[],null];[null];[];null;null;[null,[5,6]]
          nullable.impala | int_map | {"k1":1,"k2":100};{"k1":2,"k2":null};{};{};{};null;{"k1":null,"k3":null}
          old_list_structure | a | [[1,2],[3,4]]
          repeated_no_annotation | phoneNumbers | null;null;{"phone":[]};{"phone":[{"number":5555555555,"kind":null}]};{"phone":[{"number":1111111111,"kind":"home"}]};{"phone":[{"number":1111111111,"kind":"home"},{"number":2222222222,"kind":null},{"number":3333333333,"kind":"mobile"}]}
          """)
  void parquetFilesReadAsInPyarrow(String name, String column, String values) throws IOException {
    Path file = FILES.resolve("parquet/" + name + ".parquet");
    String start = "{\"" + column + "\":";
    try (Input input = open(file)) {
      assertEquals(
          start + values.replace(";", "}\n" + start) + "}\n", rows(input.read(List.of(column))));
    }
    assertSurvivesEveryFormat(file, rows(open(file)));
  }

  private void assertSurvivesEveryFormat(Path file, String expected) throws IOException {
    assertEquals(expected, rows(open(file)));
    for (String name : List.of("a.arrow", "a.arrows", "a.parquet", "a.jsonl")) {
      Path copy = folder.resolve(name);
      Input input = open(file);
      Schema schema = input.schema();
      copy(input, Output.to(copy));
      assertEquals(expected, rows(name.endsWith("jsonl") ? open(copy, schema) : open(copy)), name);
    }
  }
}
