package dev.arrayfuse.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.it.conformance.Corpus;
import java.util.List;
import java.util.stream.Stream;

/// Any text is a schema or is refused. A schema has an Arrow form, and its types can be printed and
/// parsed again.
public final class SchemaTarget {
  private SchemaTarget() {}

  static Stream<String> seeds() {
    Stream<String> tables =
        Corpus.own().stream()
            .map(
                each ->
                    each.table().columns().stream()
                        .map(column -> column.quotedName() + " " + column.type().sql())
                        .collect(joining(", ")));
    return Stream.concat(
        tables,
        Stream.of(
            "STRUCT<`a b`: VARCHAR(3) NOT NULL COMMENT 'c', d: NUMERIC(3)>",
            "a INTERVAL HOUR TO MINUTE, b CHAR(2), c VOID, /* e */ d TIMESTAMP_NTZ -- f"));
  }

  public static void fuzzerTestOneInput(byte[] input) {
    List<DataType.Field> columns;
    try {
      columns = Ddl.schema(new String(input, UTF_8));

    } catch (SqlException refused) {
      Refusals.assertClear(refused.condition(), refused);
      return;
    }
    for (DataType.Field column : columns) {
      assertEquals(column.type(), Ddl.type(column.type().sql()));
      if (!Types.contains(column.type(), DataType.Opaque.class::isInstance)) {
        assertEquals(column.name(), ArrowTypes.field(column.name(), column.type()).getName());
      }
    }
  }
}
